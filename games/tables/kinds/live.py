"""A table that someone opened, to play now with whoever comes."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings

from games.models import DeadlineLane
from games.runtime.site_clock import Now
from games.tables import durations
from games.tables.edits import absence, hosting, playing, seating
from games.tables.kinds.base import Due, Kind
from games.tables.state import TableState

close = partial(playing.abandon, reason="idle")


class Live(Kind):
    name = "live"

    def countdown(self, state: TableState) -> Due | None:
        table, mover = state.table, state.mover
        if mover is None or mover.bot or state.stand_in_to_move or table.paused:
            return None
        if table.decision_seconds:
            clock = timedelta(seconds=table.decision_seconds)
            return Due(table.waiting_since + clock, absence.time_out)
        if table.nudged_at:
            return Due(table.nudged_at + durations.NUDGE_COUNTDOWN, absence.time_out)
        return None

    def nudge_from(self, state: TableState) -> datetime | None:
        table = state.table
        if table.decision_seconds or table.paused:
            return None
        # A device that missed a turn, and has not begun this one, is not waited for again.
        mover, turn = state.mover, state.game and state.game.turn
        missed = mover and any(s.timeouts for s in state.people if s.player_id == mover.player_id)
        missing = missed and turn and not turn.dice
        return table.waiting_since + (timedelta() if missing else durations.IDLE_UNTIL_NUDGE)

    def due_while_waiting(self, state: TableState, now: Now) -> Iterator[Due]:
        table = state.table
        life = durations.PUBLIC_ROOM_LIFE if table.public else durations.PRIVATE_ROOM_LIFE
        life = life if state.people else durations.EMPTY_ROOM_LIFE
        yield Due(table.waiting_since + life, close)
        if at := hosting.replaced_at(state):
            yield Due(at, hosting.replace_unanswered)
        if table.public and state.awaited:
            yield Due(table.waiting_since + durations.STRANGERS_SEAT_HELD, seating.free_held_seats)
        enough = state.people and len(state.seats) >= state.fewest_seats
        if enough and not state.awaited and self.starts_itself(state, now):
            yield Due(self.seeded_at(state), playing.start)

    def seeded_at(self, state: TableState) -> datetime:
        """When everyone who has sat down has had time to send a seed."""
        seeded = all(seat.seed or seat.local for seat in state.people)
        return state.table.waiting_since + (timedelta() if seeded else durations.SEED_TIME)

    def due_while_playing(self, state: TableState) -> Iterator[Due]:
        table, mover, turn = state.table, state.mover, state.require_game().turn
        life = durations.PUBLIC_GAME_LIFE if table.public else durations.PRIVATE_GAME_LIFE
        yield Due(table.waiting_since + life, close)
        if at := hosting.replaced_at(state):
            yield Due(at, hosting.replace_unanswered)
        elif due := self.countdown(state):
            yield due
        elif turn and mover and not table.paused and not state.waits_for_people:
            pause = durations.PAUSE_BEFORE_CHOICE if turn.dice else durations.PAUSE_BEFORE_TURN
            if table.event_count == 1:  # only the start
                pause = durations.PAUSE_BEFORE_GAME
            at = table.waiting_since + pause * settings.PACE
            if mover.bot:
                yield Due(at, playing.move_for_bot, DeadlineLane.BOT)
            elif state.stand_in_to_move:
                yield Due(at, absence.stand_in)
