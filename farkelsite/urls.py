from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

from farkelsite.http import language, language_files
from games.api.routes import api

urlpatterns = [
    path("", include("games.web.urls")),
    path("language", language.choose, name="choose_language"),
    path("languages/<language>/catalogue.js", language_files.catalogue, name="script_catalogue"),
    path("languages/<language>/site.webmanifest", language_files.manifest, name="manifest"),
    # Browsers ask for this on pages that name no icon, such as the admin's.
    path("favicon.ico", RedirectView.as_view(url=static("img/mark.svg"))),
    path("api/", api.urls),
]

handler400 = "farkelsite.http.errors.bad_request"
handler404 = "farkelsite.http.errors.not_found"
handler500 = "games.web.server_error.server_error"
