from django.conf import settings
from servestatic.middleware import ServeStaticMiddleware

_HASHED_FOLDERS = ("css/", "js/", "img/")


class StaticFilesMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    """Lets browsers keep our own files for good, since STATIC_URL changes when any of them does."""

    # The middleware ignores SERVESTATIC_IMMUTABLE_FILE_TEST.
    def immutable_file_test(self, path: str, url: str) -> bool:
        name = url.removeprefix(self.static_prefix)
        return name.startswith(_HASHED_FOLDERS) and not settings.SERVESTATIC_AUTOREFRESH
