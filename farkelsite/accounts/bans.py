"""Knowing the browser of a banned player. Only its cookies tell: never a name or an address."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext, gettext_noop

from farkelsite.accounts.models import Player
from farkelsite.http.handlers import View

NOTICE = gettext_noop(
    "Whoever runs this site has banned you, or someone else who played in this browser."
)
_COOKIE = "banned"


def banned_in(request: HttpRequest) -> Player | None:
    """Django treats a banned player as logged out, but leaves their session as it was."""
    if request.user.is_anonymous and SESSION_KEY in request.session:
        player = Player.objects.banned().filter(pk=request.session[SESSION_KEY]).first()
        proof = request.session.get(HASH_SESSION_KEY, "")
        if player and constant_time_compare(proof, player.get_session_auth_hash()):
            return player
    noted = request.get_signed_cookie(_COOKIE, None)
    return Player.objects.banned().filter(pk=noted).first() if noted else None


def keeps_the_ban(view: View) -> View:
    """For a view that empties the session. Others may still log in on a shared computer."""

    @wraps(view)
    def keeping(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        player = banned_in(request)
        response = view(request, *args, **kwargs)
        if player:
            response.set_signed_cookie(
                _COOKIE,
                str(player.pk),
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return keeping


def notice(request: HttpRequest) -> dict[str, str]:
    """A context processor. A form that was refused says so itself."""
    told = request.method == "GET" and request.user.is_anonymous and banned_in(request)
    return {"ban_notice": gettext(NOTICE)} if told else {}
