"""`/ws/lobby`: the quick-match queue, invitations, and the live lists of tables and people."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field, TypeAdapter

from farkelsite.accounts.models import Player
from games.engine import WrongStatus
from games.lobby import challenges, quick_match
from games.protocol.refusals import NotSignedIn, Why
from games.realtime.base_socket import Ping, Socket
from games.tables.commands.base import CommandId
from games.tables.quotas import NEW_TABLES
from games.tournaments.finding import find


class Queue(BaseModel, strict=True):
    type: Literal["queue"]
    id: CommandId
    players: Annotated[int, Field(ge=min(quick_match.SIZES), le=max(quick_match.SIZES))]
    unless_playing: bool = False


class Unqueue(BaseModel, strict=True):
    type: Literal["unqueue"]
    id: CommandId


class Browse(BaseModel, strict=True):
    type: Literal["browse"]
    page: Annotated[int, Field(ge=1, le=1000)] = 1


class Listen(BaseModel, strict=True):
    """Asks for the player's calls on this socket, beginning with how things stand."""

    type: Literal["listen"]


class AnswerInvitation(BaseModel, strict=True):
    type: Literal["answer_invitation"]
    id: CommandId
    code: Annotated[str, Field(pattern=r"^[0-9A-Z]{8}$")]
    accept: bool


class FollowPeople(BaseModel, strict=True):
    """Asks to be told which of these players are online."""

    type: Literal["follow_people"]
    players: Annotated[list[Annotated[UUID, Field(strict=False)]], Field(max_length=50)]


class FollowTournament(BaseModel, strict=True):
    """Asks for a tournament as it changes, in place of any other."""

    type: Literal["follow_tournament"]
    code: Annotated[str, Field(max_length=64)]
    scores: bool = False


LobbyRequest = (
    Queue | Unqueue | Browse | Listen | AnswerInvitation | FollowPeople | FollowTournament
)


class LobbySocket(Socket):
    messages = TypeAdapter(Annotated[LobbyRequest | Ping, Field(discriminator="type")])

    # Only such a socket updates the queue as it closes, which spares a table's sockets a write.
    _may_be_queued = False
    # The table whose own news this socket gets.
    table_code: str | None = None
    # A table's socket is counted at its table instead.
    _counted_as_online = False

    async def opened(self) -> None:
        if self.player_id:
            # Under their own id and not a shared code, so that each report names one player.
            self.services.presence.enter(self.player_id, self.player_id)
            self._counted_as_online = True
        await self.tell({"type": "you", "player": self.player_id})
        self._may_be_queued = True
        self.services.lobby.queue.listen(self)
        self.services.lobby.hurry()

    async def closed(self) -> None:
        if self.player_id and self._counted_as_online:
            self.services.presence.leave(self.player_id, self.player_id)
        self.services.lobby.leave(self)
        self.services.lobby.invitations.leave(self)
        self.services.lobby.summonses.leave(self)
        self.services.lobby.tournaments.leave(self)
        await self.services.lobby.queue.leave(self, may_be_queued=self._may_be_queued)

    async def handle(self, message: LobbyRequest) -> None:
        lobby, tables = self.services.lobby, self.services.tables
        if isinstance(message, Listen):
            # Without a hurry, since every table's page sends one.
            lobby.summonses.ask(self)
            lobby.invitations.ask(self)
            await lobby.queue.ask(self)
            return
        if isinstance(message, Browse):
            lobby.browse(self, message.page)
        elif isinstance(message, FollowTournament):
            found = await tables.threads.reads.run(find, message.code, self.address, self.player)
            lobby.tournaments.follow(self, found.code, scores=message.scores)
        elif self.player is None:
            raise NotSignedIn
        elif isinstance(message, FollowPeople):
            lobby.follow_people(self, set(map(str, message.players)))
        else:
            if isinstance(message, AnswerInvitation):
                await challenges.answer(tables, self.player, message.code, accept=message.accept)
            elif isinstance(message, Queue):
                await self._join_queue(self.player, message)
            else:
                await quick_match.withdraw(tables, self.player)
            await self.tell({"type": "ack", "id": message.id})
        lobby.hurry()

    async def _join_queue(self, player: Player, wish: Queue) -> None:
        tables, reads = self.services.tables, self.services.tables.threads.reads
        if player.nameless:
            raise NotSignedIn
        if wish.unless_playing and await reads.run(quick_match.match_in_play, player) is not None:
            raise WrongStatus(Why.in_a_match)
        # Each place in the queue can become a table.
        await reads.run(NEW_TABLES.spend, self.address)
        self._may_be_queued = True
        self.services.lobby.queue.listen(self)
        await tables.threads.changes.run(quick_match.join, tables, player, wish.players)
