"""Commands that the server or its operator sends."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import cast

from games.engine import Move
from games.models import DeadlineLane
from games.runtime.site_advisor import advisor
from games.runtime.threads import Pool, Threads
from games.strategy.bots.levels import Level, bot_move
from games.tables.commands.base import Command, LookingUp
from games.tables.draft import Draft, Sender
from games.tables.edits import absence, hosting, playing
from games.tables.state import TableState


class DoWhatIsDue(Command):
    lane = DeadlineLane.CLOCK

    def edit(self, draft: Draft) -> None:
        due = draft.kind.next_due(draft, draft.time)
        if due and due.at <= draft.now and due.lane == self.lane:
            due.edit(draft)


class MoveBot(DoWhatIsDue, LookingUp):
    lane = DeadlineLane.BOT

    def look_up(self, state: TableState, sender: Sender | None) -> Move | None:
        if not (state.mover and state.mover.bot):
            return None
        return bot_move(state.require_game(), cast(Level, state.mover.bot), advisor)

    def pool(self, threads: Threads) -> Pool:
        return threads.bots


class Arrive(Command):
    """A matched player has connected. The last to do so starts the count to the first roll."""

    def edit(self, draft: Draft) -> None:
        seat = draft.seat_of(draft.player)
        if seat is None or seat.arrived or draft.table.is_over:
            return
        seat.arrived = True
        if draft.game is None and all(other.arrived for other in draft.seats):
            draft.table.waiting_since = draft.now
        elif draft.game and seat in draft.people:  # it began with their stand-in
            absence.come_back(draft, seat)


@dataclass
class ReplaceHost(Command):
    absent: str
    online: Collection[str]

    def edit(self, draft: Draft) -> None:
        missed = draft.kind.played_together and not draft.table.is_over
        if missed and str(draft.table.host_id) == self.absent:
            present = (seat for seat in hosting.heirs(draft) if str(seat.player_id) in self.online)
            if heir := next(present, None):
                hosting.make_host(draft, heir.player_id)


class EndByOperator(Command):
    """With no winner. A table that is over already is left as it is."""

    def edit(self, draft: Draft) -> None:
        if not draft.table.is_over:
            playing.abandon(draft, "operator")


class EndByOrganiser(Command):
    """As `EndByOperator`, but recorded as the host's doing: a tournament's tables have no other."""

    def edit(self, draft: Draft) -> None:
        if not draft.table.is_over:
            playing.abandon(draft, "host", by="host")


@dataclass
class DropByOrganiser(Command):
    """Resigns the seat of someone who was removed from a tournament.

    It does nothing while a lone opponent has had no turn, since a seat that never moved earns no
    points.
    """

    number: int

    def edit(self, draft: Draft) -> None:
        if not (draft.mover and draft.seats[self.number] in draft.people):
            return
        others = [seat.number for seat in draft.people if seat.number != self.number]
        if len(others) != 1 or draft.require_game().standings[others[0]].turns:
            playing.resign(draft, self.number, "host")
