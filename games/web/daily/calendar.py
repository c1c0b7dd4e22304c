"""A month of a player's daily games."""

from calendar import Calendar
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils.formats import get_format

from farkelsite.accounts.models import Player
from games.daily.dates import EARLIEST
from games.models import DailyGame


class Cell(NamedTuple):
    day: date
    in_month: bool
    reached: bool
    # Of a game that counts.
    score: int | None
    practised: bool


def month_of(player: Player | None, month: date, today: date) -> dict[str, Any]:
    # Django counts from Sunday, and Python from Monday.
    calendar = Calendar((int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)
    weeks = calendar.monthdatescalendar(month.year, month.month)
    finished = DailyGame.objects.filter(
        player=player, day__date__range=(weeks[0][0], weeks[-1][-1]), score__isnull=False
    )
    games = list(finished) if player else []
    scores = {game.day_id: game.score for game in games if game.counts}
    played = {game.day_id for game in games}

    def cell(day: date) -> Cell:
        return Cell(day, day.month == month.month, day <= today, scores.get(day), day in played)

    first = month.replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    return {
        "first": first,
        "weeks": [[cell(day) for day in week] for week in weeks],
        "earlier": first - timedelta(days=1) if first > EARLIEST else None,
        "later": following if following <= today else None,
    }
