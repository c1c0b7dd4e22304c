"""Changing a seat's colour and avatar."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from farkelsite.accounts.looks import Avatar, Colour, Look
from farkelsite.accounts.models import Player
from games.engine import NotSeated
from games.models import Seat, Status
from games.protocol.refusals import ColourTaken, PrivateOnly, Why
from games.tables.commands.base import ClientCommand, Command
from games.tables.draft import Draft
from games.tables.edits import looks
from games.tables.state import TableState


class ChooseLook(ClientCommand):
    model_config = ConfigDict(use_enum_values=True)

    type: Literal["choose_look"]
    colour: Annotated[Colour, Field(strict=False)] | None = None
    avatar: Annotated[Avatar, Field(strict=False)] | None = None
    # Which one, for a sender who holds several.
    seat_id: int | None = None

    @property
    def look(self) -> Look:
        return Look(self.colour or "", self.avatar or "")

    def seat_in(self, state: TableState, player: Player) -> Seat:
        if self.seat_id is None:
            return looks.own_seat(state, player) or state.require_seat(player)
        return state.require_seat_id(self.seat_id)

    def edit(self, draft: Draft) -> None:
        seat = self.seat_in(draft, draft.player)
        if seat.player_id != draft.player.pk:
            raise NotSeated(Why.not_your_seat)
        draft.require_status(Status.WAITING, Status.PLAYING)
        if not looks.may_change(draft):
            raise PrivateOnly
        if self.colour and looks.is_taken(draft, seat, self.colour):
            raise ColourTaken
        looks.wear(draft, seat, self.look)


@dataclass
class ShowLook(Command):
    """What the player has chosen somewhere else."""

    player: Player

    def edit(self, draft: Draft) -> None:
        if looks.may_change(draft) and (seat := looks.own_seat(draft, self.player)):
            looks.wear(draft, seat, Look(self.player.colour, self.player.avatar))
