"""The files that differ by language: the scripts' catalogue, and the web app's manifest."""

import hashlib
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from farkelsite.http.language import is_offered

_A_YEAR = 365 * 24 * 60 * 60


def catalogue_url(language: str) -> str:
    return f"{reverse('script_catalogue', args=[language])}?{_digest(language)}"


@require_safe
def catalogue(request: HttpRequest, language: str) -> HttpResponse:
    if not is_offered(language):
        raise Http404
    headers = {"Content-Type": "text/javascript; charset=utf-8", "Content-Language": language}
    response = HttpResponse(_script(language), headers=headers)
    # During an upgrade, another process may have made the page that asks.
    if _digest(language) in request.GET:
        patch_cache_control(response, public=True, max_age=_A_YEAR, immutable=True)
    return response


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        # Naming an app leaves out the admin's messages.
        return JavaScriptCatalog(packages=["games"]).get(HttpRequest()).content


@cache
def _digest(language: str) -> str:
    return hashlib.sha256(_script(language)).hexdigest()[:10]


@require_safe
def manifest(request: HttpRequest, language: str) -> JsonResponse:
    if not is_offered(language):
        raise Http404
    translation.activate(language)
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    fields = {
        "id": "/",
        "name": "Farkel",
        "description": translation.gettext("Six dice, and the nerve to roll again."),
        "lang": language,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#17573c",
        "theme_color": "#f5ecdb",
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")
