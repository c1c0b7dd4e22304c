"""The commands that a client may send to a table, and what each one does."""

from datetime import timedelta
from typing import Annotated, ClassVar, Literal, NamedTuple
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from farkelsite.accounts.models import Player
from games import engine
from games.engine import NotSeated, Refusal
from games.models import Status
from games.strategy.bots import Level
from games.tables import absence, chat, playing, seating
from games.tables.changes import change
from games.tables.receipts import Receipt
from games.tables.refusals import (
    BadMessage,
    IdReused,
    NoSuchPlayer,
    NotHost,
    NotSignedIn,
    StaleVersion,
)
from games.tables.rematch import rematch
from games.tables.state import TableState, load

Face = Annotated[int, Field(ge=1, le=6)]
SeedText = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
CommandId = Annotated[str, Field(max_length=64)]


class Sender(NamedTuple):
    """Who sent a command, and what their socket knows that the database does not."""

    player: Player
    outsider: bool = False
    mover_gone_for: timedelta = timedelta()


class Command(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)
    # The answer to someone who has not even given a name.
    refusal_for_strangers: ClassVar[type[Refusal]] = NotSeated

    id: CommandId

    def submit(self, code: str, sender: Sender) -> int:
        """Carry the command out, once however often it is sent, and return the version."""
        return change(code, lambda state: self.edit(state, sender), self.receipt(sender))

    def receipt(self, sender: Sender) -> Receipt:
        return Receipt.of(sender.player.pk, self.id, repr(self.model_dump(exclude_defaults=True)))

    def edit(self, state: TableState, sender: Sender) -> None:
        raise NotImplementedError


class Sit(Command):
    refusal_for_strangers = NotSignedIn
    type: Literal["sit"]
    seed: SeedText | None = None

    def edit(self, state: TableState, sender: Sender) -> None:
        seating.sit(state, sender.player, self.seed)


class Leave(Command):
    type: Literal["leave"]

    def edit(self, state: TableState, sender: Sender) -> None:
        playing.leave(state, sender.player)


class Seed(Command):
    type: Literal["seed"]
    seed: SeedText

    def edit(self, state: TableState, sender: Sender) -> None:
        seating.give_seed(state, sender.player, self.seed)


class HostCommand(Command):
    refusal_for_strangers = NotHost

    def edit(self, state: TableState, sender: Sender) -> None:
        state.require_host(sender.player)
        self.edit_as_host(state)

    def edit_as_host(self, state: TableState) -> None:
        raise NotImplementedError


class Start(HostCommand):
    type: Literal["start"]

    def edit_as_host(self, state: TableState) -> None:
        playing.start(state)


class AddBot(HostCommand):
    type: Literal["add_bot"]
    level: Level

    def edit_as_host(self, state: TableState) -> None:
        seating.seat_bot(state, self.level)


class Remove(HostCommand):
    type: Literal["remove"]
    # Not the seat's number, which shifts as people come and go.
    seat_id: int

    def edit_as_host(self, state: TableState) -> None:
        seating.remove(state, self.seat_id)


class Bar(HostCommand):
    type: Literal["bar", "unbar"]
    player: Annotated[UUID, Field(strict=False)]

    def edit_as_host(self, state: TableState) -> None:
        player = Player.objects.filter(pk=self.player).first()
        if player is None:
            raise NoSuchPlayer
        if player.pk == state.table.host_id:
            raise BadMessage("player: The host can't be barred.")
        if self.type == "bar":
            seating.bar(state, player)
        else:
            state.table.barred = [other for other in state.table.barred if other != str(player.pk)]


class Move(Command):
    type: Literal["roll", "bank"]
    version: int
    keep: list[Face]

    def submit(self, code: str, sender: Sender) -> int:
        try:
            return super().submit(code, sender)
        except IdReused:
            load(code).require_seat(sender.player)  # the protocol puts this refusal first
            raise

    def edit(self, state: TableState, sender: Sender) -> None:
        seat = state.require_seat(sender.player)
        state.require_status(Status.PLAYING)
        if self.version != state.table.version:
            raise StaleVersion
        move = engine.Roll if self.type == "roll" else engine.Bank
        absence.move_in_person(state, seat, move(seat.number, tuple(self.keep)))


class Resign(Command):
    type: Literal["resign"]

    def edit(self, state: TableState, sender: Sender) -> None:
        playing.resign(state, state.require_seat(sender.player), "player")


class Back(Command):
    type: Literal["back"]

    def edit(self, state: TableState, sender: Sender) -> None:
        absence.come_back(state, state.require_seat(sender.player))


class Nudge(Command):
    type: Literal["nudge"]

    def edit(self, state: TableState, sender: Sender) -> None:
        absence.nudge(state, state.require_seat(sender.player), sender.mover_gone_for)


class Rematch(Command):
    type: Literal["rematch"]

    def submit(self, code: str, sender: Sender) -> int:
        return rematch(code, sender.player, self.receipt(sender), outsider=sender.outsider)


class Chat(Command):
    refusal_for_strangers = NotSignedIn
    type: Literal["chat"]
    text: str

    def submit(self, code: str, sender: Sender) -> int:
        receipt = self.receipt(sender)
        return chat.say(code, sender.player, self.text, receipt, outsider=sender.outsider)


AnyCommand = (
    Sit
    | Leave
    | Seed
    | Start
    | AddBot
    | Remove
    | Bar
    | Move
    | Resign
    | Back
    | Nudge
    | Rematch
    | Chat
)
