import asyncio
import gzip
import re
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

_HASHED_FOLDERS = ("css/", "js/", "img/")
_TEXT = (".css", ".js", ".json", ".map", ".svg", ".txt")
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


class StaticFilesMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    """Lets browsers keep our own files for good, since STATIC_URL changes when any of them does.

    ServeStatic compresses only in a build step, so this does it on a file's first use.
    """

    # The middleware ignores SERVESTATIC_IMMUTABLE_FILE_TEST.
    def immutable_file_test(self, path: str, url: str) -> bool:
        name = url.removeprefix(self.static_prefix)
        return name.startswith(_HASHED_FOLDERS) and not settings.SERVESTATIC_AUTOREFRESH

    async def aserve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase
        if _wants_whole_text_gzipped(request) and not static_file.is_not_modified(request.META):
            path, headers = static_file.get_path_and_headers({})
            body = await asyncio.to_thread(_gzipped, path)
            encoded = {"Content-Encoding": "gzip", "Content-Length": len(body)}
            response = HttpResponse(body, headers=dict(headers) | encoded)
        else:
            response = await super().aserve(static_file, request)
        response["Vary"] = "Accept-Encoding"
        return response


def _wants_whole_text_gzipped(request: HttpRequest) -> bool:
    return (
        not settings.SERVESTATIC_AUTOREFRESH
        and request.method == "GET"
        and request.path.endswith(_TEXT)
        and "Range" not in request.headers
        and bool(_ACCEPTS_GZIP.search(request.headers.get("Accept-Encoding", "")))
    )


@cache
def _gzipped(path: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), mtime=0)
