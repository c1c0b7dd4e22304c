"""Middleware that keeps browsers on https, and away from anything that is not our own."""

from base64 import b64encode
from hashlib import sha256
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.decorators import async_only_middleware

from farkelsite.config.addresses import is_loopback
from farkelsite.config.assets import STATIC_DIR
from farkelsite.http.handlers import AsyncHandler

# The only inline script allowed, since it has to run when no file can be loaded.
INLINE_SCRIPT = (STATIC_DIR / "js/page/retry_loading.js").read_text(encoding="utf-8")
_ITS_HASH = b64encode(sha256(INLINE_SCRIPT.encode()).digest()).decode()

POLICY = (
    f"default-src 'none'; script-src 'self' 'sha256-{_ITS_HASH}'; style-src 'self'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; manifest-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


@async_only_middleware
def content_security_policy(get_response: AsyncHandler) -> AsyncHandler:
    """Not django-csp, whose middleware would add two thread switches to every request."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        # Django's debugging pages are made of inline styles and scripts.
        if not (settings.DEBUG and response.status_code >= 400):
            response.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


@async_only_middleware
def https_redirect(get_response: AsyncHandler) -> AsyncHandler:
    """Not SECURE_SSL_REDIRECT, whose redirect a browser remembers after a tunnel has gone."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if _would_lose_its_cookies(request):
            there = settings.PUBLIC_URL + request.get_full_path()
            return HttpResponseRedirect(there, status=307)
        return await get_response(request)

    return middleware


def _would_lose_its_cookies(request: HttpRequest) -> bool:
    if not settings.SESSION_COOKIE_SECURE or request.is_secure():
        return False
    host = urlsplit(f"//{request.get_host()}").hostname or ""
    if host == urlsplit(settings.PUBLIC_URL).hostname and not is_loopback(host):
        return True
    # A proxy that puts its own name in Host would be sent round in circles.
    direct = "X-Forwarded-For" not in request.headers
    return direct and not is_loopback(host) and not request.path.startswith("/api/")
