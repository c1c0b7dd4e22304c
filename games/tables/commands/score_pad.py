"""Keeping the score of real dice. Anyone with a seat may do it, for whoever's turn it is."""

from typing import Annotated, Literal

from pydantic import Field

from games.engine import NotSeated, Outcome, WrongStatus, pad
from games.engine.refusals import WrongKind
from games.engine.rules import POINT_STEP
from games.models import Status
from games.protocol.refusals import Paused, StaleVersion, Why
from games.runtime.threads import Pool, Threads
from games.tables.commands.base import ClientCommand, LookingUp
from games.tables.draft import Draft, Sender
from games.tables.edits import playing
from games.tables.state import TableState

Total = Annotated[int, Field(ge=0, le=pad.MOST_POINTS, multiple_of=POINT_STEP)]


class _OnThePad(ClientCommand, LookingUp):
    version: int

    def check_sender(self, state: TableState, sender: Sender | None) -> None:
        if state.table.tournament_id is None:
            state.require_seat(sender and sender.player)

    def _check(self, state: TableState, sender: Sender | None, *statuses: Status) -> None:
        if not (sender and state.kind.may_keep_score(state, sender.player)):
            raise NotSeated
        if not state.kind.real_dice:
            raise WrongKind
        state.require_status(*statuses)
        if state.table.rematch_id:
            raise WrongStatus(Why.rematch_opened)
        if state.table.final:
            raise WrongStatus(Why.round_closed)
        if self.version != state.table.version:
            raise StaleVersion
        if state.table.paused:
            raise Paused


class Enter(_OnThePad):
    type: Literal["enter"]
    points: Total

    def look_up(self, state: TableState, sender: Sender | None) -> None:
        self._check(state, sender, Status.PLAYING)

    def edit(self, draft: Draft) -> None:
        assert draft.mover is not None
        playing.act(draft, pad.Enter(draft.mover.number, self.points), "player")


class _Correction(_OnThePad):
    """Worked out on a thread, since a long sheet would hold up every other table's moves."""

    def action(self) -> pad.PadAction:
        raise NotImplementedError

    def look_up(self, state: TableState, sender: Sender | None) -> Outcome:
        self._check(state, sender, Status.PLAYING, Status.FINISHED)
        assert state.game is not None
        return pad.advance(state.game, self.action(), state.kind.dice(state))

    def pool(self, threads: Threads) -> Pool:
        return threads.advice

    def edit(self, draft: Draft) -> None:
        playing.correct(draft, draft.found)


class Undo(_Correction):
    type: Literal["undo"]

    def action(self) -> pad.PadAction:
        return pad.Undo()


class Amend(_Correction):
    type: Literal["amend"]
    entry: int
    points: Total

    def action(self) -> pad.PadAction:
        return pad.Amend(self.entry, self.points)


Commands = Enter | Undo | Amend
