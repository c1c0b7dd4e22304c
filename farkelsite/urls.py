from django.urls import include, path

from games.api.routes import api

urlpatterns = [
    path("", include("games.web.urls")),
    path("", include("games.players.urls")),
    path("", include("farkelsite.language_urls")),
    path("api/", api.urls),
]

handler400 = "farkelsite.errors.bad_request"
handler404 = "farkelsite.errors.not_found"
