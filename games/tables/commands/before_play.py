"""Commands that settle who plays."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from farkelsite.accounts.models import Player
from farkelsite.http.limits import hashed_address
from games.engine.refusals import WrongKind
from games.models import Status
from games.protocol.refusals import BadMessage, NoSuchPlayer, NotHost, NotSignedIn, Why
from games.strategy.bots.levels import Level
from games.tables import durations
from games.tables.commands.base import ClientCommand, HostCommand, LookingUp
from games.tables.draft import Draft, Sender
from games.tables.edits import bars, hosting, playing, seating
from games.tables.state import TableState

SeedText = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


class Sit(ClientCommand):
    refusal_for_strangers = NotSignedIn
    type: Literal["sit"]
    seed: SeedText | None = None

    def edit(self, draft: Draft) -> None:
        seating.sit(draft, draft.player, self.seed)
        # A game over days starts by itself once full, so the last to sit pays for any solving.
        fills_it = not draft.kind.played_together and len(draft.seats) == draft.table.max_seats
        if fills_it and draft.address and not draft.before.seat_of(draft.player):
            draft.table.opened_from = hashed_address(draft.address)


class Leave(ClientCommand):
    type: Literal["leave"]

    def edit(self, draft: Draft) -> None:
        playing.leave(draft, draft.player)


class Seed(ClientCommand):
    type: Literal["seed"]
    seed: SeedText

    def edit(self, draft: Draft) -> None:
        seat = draft.require_seat(draft.player)
        draft.require_status(Status.WAITING)
        seat.seed = seat.seed or self.seed


class Start(HostCommand):
    type: Literal["start"]
    # The seat that begins. Only with real dice: the site's own draw for it.
    first: int | None = None

    def edit_as_host(self, draft: Draft) -> None:
        table = draft.table
        # A client that starts such a table itself may come second to the server.
        by_itself = table.starts_itself or not draft.kind.played_together
        started_itself = by_itself and table.status == Status.PLAYING and table.started_at
        if not (started_itself and draft.time.wall - started_itself < durations.JUST_STARTED):
            playing.start(draft, self.first if draft.kind.real_dice else None)
            table.starts_itself = False


class AddBot(HostCommand):
    type: Literal["add_bot"]
    level: Level

    def edit_as_host(self, draft: Draft) -> None:
        if draft.kind.real_dice:
            raise WrongKind
        seating.seat_bot(draft, self.level)


class Remove(ClientCommand):
    """The host may remove anyone, and a player the extra seats on their own device."""

    refusal_for_strangers = NotHost
    type: Literal["remove"]
    seat_id: int

    def edit(self, draft: Draft) -> None:
        if not any(seat.pk == self.seat_id and seat.local for seat in draft.seats_of(draft.player)):
            draft.require_host(draft.player)
            hosting.answer_nudge(draft)
        playing.remove(draft, draft.require_seat_id(self.seat_id))


class StopWaiting(HostCommand):
    """Frees the seat that is held for someone who has not come."""

    type: Literal["stop_waiting"]
    name: str

    def edit_as_host(self, draft: Draft) -> None:
        seating.stop_waiting(draft, self.name)


class NudgeHost(ClientCommand):
    type: Literal["nudge_host"]

    def edit(self, draft: Draft) -> None:
        hosting.nudge(draft)


class Bar(HostCommand, LookingUp):
    type: Literal["bar", "unbar"]
    player: Annotated[UUID, Field(strict=False)]

    def look_up(self, state: TableState, sender: Sender | None) -> Player | None:
        return Player.objects.filter(pk=self.player).first()

    def edit_as_host(self, draft: Draft) -> None:
        if draft.found is None:
            raise NoSuchPlayer
        was_barred = draft.player.pk in draft.barred
        if self.type == "bar":
            bars.bar(draft, draft.found)
        else:
            bars.unbar(draft, self.player)
        # Barring a device that the host has played on would bar the host too.
        if self.player == draft.player.pk or (draft.player.pk in draft.barred and not was_barred):
            raise BadMessage(Why.host_barred)


Commands = Sit | Leave | Seed | Start | AddBot | Remove | StopWaiting | NudgeHost | Bar
