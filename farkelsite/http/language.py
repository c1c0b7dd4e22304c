"""Which language a visitor gets: their player's choice, their cookie's, or else their browser's."""

from typing import Any

from django.conf import settings
from django.contrib.auth import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils import translation
from django.utils.decorators import sync_only_middleware
from django.views.i18n import set_language

from farkelsite.accounts.models import Player
from farkelsite.http.handlers import Handler

# These name their language, and are the same for everyone.
_FILES = "/languages/"


def is_offered(language: str | None) -> bool:
    return language in dict(settings.LANGUAGES)


def offered_as(language: str | None) -> str:
    return language if language and is_offered(language) else settings.LANGUAGE_CODE


@sync_only_middleware
def use_players_language(get_response: Handler) -> Handler:
    """It leaves the cookie alone, so a borrowed phone has its own language back at log-out."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if settings.SESSION_COOKIE_NAME in request.COOKIES and not request.path.startswith(_FILES):
            chosen = getattr(request.user, "language", "")
            if is_offered(chosen):
                translation.activate(chosen)
        return get_response(request)

    return middleware


def choose(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    language = request.POST.get("language", "")
    if not is_offered(language):
        return HttpResponseBadRequest("The site has no such language.", "text/plain")
    if request.user.is_authenticated:
        _remember(request.user, language)
    return set_language(request)


@receiver(user_logged_in)
def _adopt_browsers_choice(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if not user.language and is_offered(chosen):
        _remember(user, chosen)


def _remember(player: Player, language: str) -> None:
    player.language = language
    Player.objects.filter(pk=player.pk).update(language=language)
