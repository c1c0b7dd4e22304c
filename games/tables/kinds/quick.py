"""A quick match: strangers whom the queue has seated, with no host."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from games.models import Table
from games.runtime.site_clock import Now
from games.tables import durations
from games.tables.draft import Draft
from games.tables.edits import playing
from games.tables.kinds.base import Due
from games.tables.kinds.live import Live
from games.tables.state import TableState


class Quick(Live):
    name = "quick"
    has_host = False
    from_queue = True
    rematch_kind = Live.name
    # A player who watched in a second browser could work out the best move from them.
    shows_chances_in_turn = False

    def after_leaving(self, draft: Draft) -> None:
        playing.abandon(draft, "no_show")

    def is_rated(self, state: TableState) -> bool:
        return all(seat.kind == "account" for seat in state.seats)

    def due_while_waiting(self, state: TableState, now: Now) -> Iterator[Due]:
        if all(seat.arrived for seat in state.seats):
            yield Due(state.table.waiting_since + durations.SEED_TIME, playing.start)
        else:
            yield Due(arrive_by(state.table), _call_off)

    def due_while_playing(self, state: TableState) -> Iterator[Due]:
        yield from super().due_while_playing(state)
        for seat in state.people:
            if seat.away_since:
                resign = partial(playing.resign, number=seat.number, by="stand_in")
                yield Due(seat.away_since + durations.AWAY_UNTIL_RESIGNED, resign)


def arrive_by(table: Table) -> datetime:
    """When the match is called off if someone has not come, in site time."""
    return table.waiting_since + durations.MATCH_ARRIVAL_TIME


def _call_off(draft: Draft) -> None:
    draft.seats = [seat for seat in draft.seats if seat.arrived]
    playing.abandon(draft, "no_show")
