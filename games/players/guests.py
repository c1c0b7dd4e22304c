"""Who is behind a request, and making a guest of someone who has only typed a name."""

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext_noop

from farkelsite.accounts import bans
from farkelsite.accounts.models import Player
from farkelsite.http.limits import address_of
from games.engine import Refusal
from games.runtime.quota import Quota

NEW_GUESTS = Quota(
    "guests", 600, seconds=600, too_many=gettext_noop("Too many new players from your network.")
)


class Banned(Refusal):
    code = "banned"
    message = bans.NOTICE


def player_of(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def new_guest(request: HttpRequest, name: str | None) -> Player:
    """Raises `Banned` or `RateLimited`."""
    if bans.banned_in(request):
        raise Banned
    NEW_GUESTS.spend(address_of(request))
    return Player.objects.create_guest(name)


def player_or_nameless(request: HttpRequest) -> Player:
    """For a game at which nobody else would read their name."""
    return player_named(request, None)


def player_named(request: HttpRequest, name: str | None) -> Player:
    """The request's player: a new guest if there is none, renamed if they are a guest."""
    player = player_of(request)
    if player is None:
        player = new_guest(request, name)
        login(request, player, backend="django.contrib.auth.backends.ModelBackend")
    elif player.is_guest and name and (player.nameless or name != player.name):
        player.name, player.nameless = Player.objects.name_for_guest(name), False
        player.save(update_fields=["name", "name_key", "nameless"])
    # The year for which a browser is remembered starts again.
    request.session.modified = True
    return player
