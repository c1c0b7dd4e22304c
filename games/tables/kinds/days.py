"""A game over days: each player takes a turn when they can, and nobody is expected to be online."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from games.models import Seat
from games.protocol.refusals import CannotDrop
from games.runtime.site_clock import Now
from games.tables import durations
from games.tables.draft import Draft
from games.tables.edits import over_days, playing
from games.tables.kinds.base import Due
from games.tables.kinds.live import Live, close
from games.tables.state import TableState


class Days(Live):
    name = "days"
    played_together = False
    first_released = False

    def countdown(self, state: TableState) -> Due | None:
        ends_at = state.mover and state.mover.turn_ends_at
        return Due(ends_at, over_days.time_out) if ends_at else None

    def restart_turn_clock(self, draft: Draft) -> None:
        table, mover = draft.table, draft.mover
        table.reminded = False
        for seat in draft.seats:
            runs = seat is mover and not seat.bot and not table.paused
            seat.turn_ends_at = draft.now + _turn_time(draft) if runs else None

    def nudge_from(self, state: TableState) -> datetime | None:
        mover = state.mover
        if mover is None or mover.turn_ends_at is None:
            return None
        soonest = mover.turn_ends_at - _turn_time(state) + durations.IDLE_UNTIL_NUDGE
        again = mover.nudged_at and mover.nudged_at + durations.BETWEEN_REMINDERS
        return max(soonest, again or soonest)

    def request_life(self, state: TableState) -> timedelta:
        return _turn_time(state)

    def require_may_drop(self, seat: Seat) -> None:
        if not seat.timeouts:
            raise CannotDrop

    def starts_itself(self, state: TableState, now: Now) -> bool:
        return True

    def due_while_waiting(self, state: TableState, now: Now) -> Iterator[Due]:
        table = state.table
        life = durations.DAYS_ROOM_LIFE if state.people else durations.EMPTY_ROOM_LIFE
        yield Due(table.waiting_since + life, close)
        if state.people and len(state.seats) == table.max_seats:
            yield Due(self.seeded_at(state), playing.start)

    def due_while_playing(self, state: TableState) -> Iterator[Due]:
        yield from super().due_while_playing(state)
        if (due := self.countdown(state)) and not state.table.reminded:
            yield Due(due.at - _turn_time(state) * durations.REMINDER_WITH_LEFT, over_days.remind)


def _turn_time(state: TableState) -> timedelta:
    assert state.table.turn_days is not None
    return timedelta(days=state.table.turn_days)
