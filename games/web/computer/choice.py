"""The opponent and the length of a game against the computer, which a browser remembers."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.forms import Form
from django.http import HttpRequest

from games.careers import ladder
from games.engine import CLASSIC, Rules
from games.models import Seat, Table
from games.players.guests import player_of
from games.strategy.bots.levels import LEVELS, Level
from games.tables.storage.loading import states_of

# Each has a solved table, so the expert and the coach are exact from the first roll.
TARGETS = (2500, 5000, 10000)
_SESSION_KEY = "against_the_computer"


class Choice(NamedTuple):
    level: Level = "easy"
    target: int = 5000

    @property
    def rules(self) -> Rules:
        return replace(CLASSIC, target=self.target)


def chosen(request: HttpRequest, form: Form) -> Choice:
    """What the form does not give stays as it was."""
    last = Choice(*request.session.get(_SESSION_KEY, ()))
    if last.level not in LEVELS or last.target not in TARGETS:  # from another version of the site
        last = Choice()
    given = form.cleaned_data if form.is_bound else {}
    return Choice(given.get("level") or last.level, given.get("target") or last.target)


def remember(request: HttpRequest, choice: Choice) -> None:
    request.session[_SESSION_KEY] = choice


def unfinished(request: HttpRequest, choice: Choice) -> Table | None:
    """A game like the one chosen, which the visitor has left in the middle."""
    if (player := player_of(request)) is None:
        return None
    seats = Seat.objects.filter(player=player, unfinished=True, table__seats__bot=choice.level)
    begun = Table.objects.filter(code__in=seats.values("table"), started_at__isnull=False)
    for state in states_of(begun.order_by("-started_at"), seats_only=True):
        if ladder.opponent_at(state) == choice.level and state.rules == choice.rules:
            return state.table
    return None


def ladder_context(request: HttpRequest, form: Form) -> dict[str, Any]:
    """For computer/play.html."""
    choice, records = chosen(request, form), ladder.records_of(player_of(request))
    return {
        "choice": choice,
        "targets": TARGETS,
        "records": records,
        "step_up": ladder.step_up(records, choice.level),
    }
