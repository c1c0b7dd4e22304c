"""A guest who has played alone gives their name when someone else is first to read it."""

from django.http import HttpRequest

from farkelsite.accounts.models import Player
from games.players import account_changes
from games.players.guests import player_named, player_of
from games.web.sending import tables


def named(request: HttpRequest, name: str | None) -> Player:
    """As `player_named`. A first name also takes the place of "Guest" in the games so far."""
    before = player_of(request)
    was_nameless = before is not None and before.nameless
    player = player_named(request, name)
    if was_nameless and not player.nameless:
        account_changes.show_afresh(tables(), player)
    return player
