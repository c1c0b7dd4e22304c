"""Finished dates in a row."""

from collections.abc import Collection
from datetime import date, timedelta

from farkelsite.accounts.models import Player

_DAY = timedelta(days=1)


def finished_dates(player: Player) -> set[date]:
    return set(player.daily_games.filter(counts=True).values_list("day", flat=True))


def streak(finished: Collection[date], up_to: date, *, still_open: bool) -> int:
    """While `up_to` can still be finished, the run that ends the day before it stands."""
    day = up_to - _DAY if still_open and up_to not in finished else up_to
    length = 0
    while day - length * _DAY in finished:
        length += 1
    return length
