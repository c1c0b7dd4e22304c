"""`/ws/tables/CODE`: commands in. Its room sends the states out.

It takes the lobby's messages too, so that a page needs only one socket.
"""

import asyncio
import uuid
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from games.analysis import live_advice
from games.analysis.live_advice import Hint
from games.notifications import looking
from games.players import looks
from games.protocol.refusals import NotFound, NotSignedIn, Unavailable
from games.realtime.base_socket import Ping
from games.realtime.lobby.socket import LobbyRequest, LobbySocket
from games.realtime.room import Room, Viewer
from games.tables import chat
from games.tables.codes import read_code
from games.tables.commands import AnyCommand
from games.tables.commands.base import ClientCommand
from games.tables.commands.choose_look import ChooseLook
from games.tables.commands.in_play import Move
from games.tables.commands.score_pad import Enter
from games.tables.draft import Sender


class Pick(BaseModel, strict=True):
    """The dice that the mover is touching, by position. Passed on, never stored or answered."""

    type: Literal["pick"]
    version: int
    positions: Annotated[list[Annotated[int, Field(ge=0, le=5)]], Field(max_length=6)]


class Looking(BaseModel, strict=True):
    """Whether the page is on show, in which case nothing is pushed. Never answered."""

    type: Literal["looking"]
    visible: bool


# This and a hint are acked as commands are, but change no table.
class Chat(ClientCommand):
    refusal_for_strangers = NotSignedIn
    type: Literal["chat"]
    text: str


TableMessage = AnyCommand | Chat | Hint | Looking | Ping | Pick


class TableSocket(LobbySocket):
    messages = TypeAdapter(Annotated[TableMessage | LobbyRequest, Field(discriminator="type")])

    room: Room | None = None
    viewer: Viewer
    _look: uuid.UUID | None = None

    async def opened(self) -> None:
        code = read_code(self.scope["url_route"]["kwargs"]["code"])
        if code is None:
            raise NotFound
        first_states = self.services.first_states
        await first_states.check_code(code, self.address, self.player)
        self.table_code = code
        self.viewer = Viewer(self.player_id or uuid.uuid4().hex, self.push)
        # Subscribe first and read second, so that no change falls between the two.
        self.room = await self.services.hub.join(code, self.viewer)
        update, self.viewer.outsider = await first_states.arrive(code, self.player)
        await self.room.show(self.viewer, update)
        await self.tell({"type": "you", "player": self.player_id})
        await self.room.welcome(self.viewer, update)

    async def closed(self) -> None:
        if self.room:
            await self.services.hub.leave(self.room, self.viewer)
        await super().closed()
        await self._note_looking(visible=False)

    async def pong(self) -> None:
        await self.push(f'{{"type":"pong","version":{self.viewer.version}}}')

    async def handle(self, message: ClientCommand | Looking | Pick | LobbyRequest) -> None:
        if isinstance(message, LobbyRequest):
            await super().handle(message)
            return
        if isinstance(message, Looking):
            await self._note_looking(visible=message.visible)
            return
        room, tables = self.room, self.services.tables
        assert room is not None
        if isinstance(message, Pick):
            room.pass_on_pick(self.viewer.visitor, message.version, message.positions)
            return
        if self.player is None:
            raise message.refusal_for_strangers
        if self.player.nameless and message.refusal_for_strangers is NotSignedIn:
            raise NotSignedIn
        sender = Sender(self.player, self.viewer.outsider, room.mover_gone_for(), self.address)
        if isinstance(message, Hint):
            version, advice = message.version, tables.threads.advice
            await self.tell(await advice.run(live_advice.hint, room.code, self.player, message))
        elif isinstance(message, Chat):
            said = (room.code, sender, message.text, message.receipt(sender))
            version = await tables.threads.changes.run(chat.say, tables.outbox, *said)
        else:
            version, update = await tables.change(room.code, message, sender)
            if update:
                # Moves that shared a commit are all encoded before any is sent. Taking turns at
                # the two kinds of work is slower.
                await asyncio.sleep(0)
                # This process's own sockets need not wait for it to come back from the group.
                await room.share(update)
            if isinstance(message, Move | Enter):
                self.message_limit.reward_move(version)
            elif isinstance(message, ChooseLook):
                chosen = (room.code, self.player, message)
                await tables.threads.changes.run(looks.remember_if_own, tables, *chosen)
        await self.tell({"type": "ack", "id": message.id, "version": version})

    async def _note_looking(self, *, visible: bool) -> None:
        thread = self.services.tables.threads.changes
        with suppress(Unavailable):  # at worst, a push comes late or needlessly
            if visible and self.player and self.room:
                self._look = self._look or uuid.uuid4()
                await thread.run(looking.begin, self._look, self.player.pk, self.room.code)
            elif self._look:
                await thread.run(looking.end, self._look)
