"""Who is behind a socket."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from farkelsite.accounts.models import Player, Token
from games.tables.refusals import BadToken


def identify(scope: Mapping[str, Any]) -> Player | None:
    """The player named by a bearer token, or by a cookie sent from this site's own pages."""
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        if player := Token.objects.owner_of(token.strip()):
            return player
        raise BadToken
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    if not key.isalnum() or not _is_own_origin(headers.get("origin", ""), headers.get("host", "")):
        return None
    request = HttpRequest()
    request.session = SessionStore(key)
    user = get_user(request)
    return user if user.is_authenticated else None


def _is_own_origin(origin: str, host: str) -> bool:
    # The whole origin: Channels' validator would pass any port of an allowed host.
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and origin == f"http://{host}"
