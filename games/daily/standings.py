"""Who has played a date, and how they compare. Each function is one query."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet

from farkelsite.accounts.models import Player
from games.models import DailyGame
from games.players.rivals import friends_of

LISTED = 20
# Points missed are shown as whole numbers, so two that look alike share a place.
_HALF = 0.5


class Standing(NamedTuple):
    """Places among `players`. Equals share one."""

    players: int
    by_score: int
    by_choices: int


def counted(day: date) -> QuerySet[DailyGame]:
    return DailyGame.objects.filter(day=day, counts=True)


def standing_of(game: DailyGame) -> Standing:
    """For a game that counts, and has been reviewed."""
    assert game.given_up is not None
    found = counted(game.day_id).aggregate(
        players=Count("*"),
        higher=Count("score", filter=Q(score__gt=game.score)),
        wiser=Count("score", filter=Q(given_up__lt=int(game.given_up + _HALF) - _HALF)),
    )
    return Standing(found["players"], found["higher"] + 1, found["wiser"] + 1)


def among_friends(player: Player, day: date) -> list[DailyGame]:
    """With the player's own game. Empty if no friend has finished."""
    alone = Player.objects.filter(pk=player.pk).values("pk")
    # A union, since with an OR the database would go through all of the date's games.
    company = friends_of([player.pk]).values("rival").union(alone)
    theirs = DailyGame.objects.filter(player__in=company, day=day).values("pk")
    games = list(_best_first(DailyGame.objects.filter(pk__in=theirs, counts=True)))
    return games if any(game.player_id != player.pk for game in games) else []


def best_accounts(day: date) -> list[DailyGame]:
    accounts = counted(day).filter(player__username__isnull=False, player__is_program=False)
    return list(_best_first(accounts)[:LISTED])


def _best_first(games: QuerySet[DailyGame]) -> QuerySet[DailyGame]:
    shown = games.filter(player__is_active=True).select_related("player")
    return shown.order_by("-score", F("given_up").asc(nulls_last=True), "started_at")
