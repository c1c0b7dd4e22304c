"""What both sockets share: reading messages, and answering each command exactly once."""

import logging
import uuid
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar, Literal

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import QueryDict
from django.utils import translation
from django.utils.translation import gettext_noop
from pydantic import BaseModel, TypeAdapter, ValidationError

from farkelsite.accounts.models import Player
from farkelsite.http.language import offered_as
from farkelsite.http.limits import address_key
from farkelsite.http.reader_language import in_language
from games.engine import Refusal
from games.protocol.encoding import encode_in
from games.protocol.json_input import check_depth, read_object
from games.protocol.messages import ServerMessage
from games.protocol.refusals import (
    BadMessage,
    BadToken,
    Forbidden,
    NotFound,
    RateLimited,
    Unavailable,
    refusal_json,
)
from games.realtime.identity import credential_in
from games.realtime.message_limits import Flooding, MessageLimit
from games.realtime.services import SocketServices
from games.realtime.socket_limits import Place

logger = logging.getLogger(__name__)

# Checked here because Daphne's own limit would apply to outgoing messages too.
MAX_MESSAGE_LENGTH = 8192
MAX_ID_LENGTH = 64
_CREDENTIAL_ENDED = gettext_noop("The log-in or token behind this connection has ended.")
# Daphne turns the standard close codes into 1011.
_CLOSE_CODES: Mapping[str, int] = {
    BadToken.code: 4401,
    Forbidden.code: 4403,
    NotFound.code: 4404,
    RateLimited.code: 4429,
    Unavailable.code: 4503,
}


class Ping(BaseModel, strict=True):
    type: Literal["ping"]
    # Whether to go on sending a pong after each silence. None leaves that as it is.
    repeat: bool | None = None


class Socket(AsyncWebsocketConsumer):
    # No channel of its own: the process subscribes once and fans out.
    channel_layer_alias = ""
    messages: ClassVar[TypeAdapter[Any]]

    player: Player | None = None
    address: str
    language: str
    message_limit: MessageLimit
    _place: Place | None = None
    _closing = False

    def __init__(self, services: SocketServices) -> None:
        super().__init__()
        self.services = services

    async def opened(self) -> None:
        raise NotImplementedError

    async def closed(self) -> None:
        raise NotImplementedError

    async def handle(self, message: Any) -> None:
        """Act on a valid message, and ack it if it is a command. Refuse by raising."""
        raise NotImplementedError

    async def pong(self) -> None:
        await self.push('{"type":"pong"}')

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message, to wait on a channel that we lack,
        # and queues on its one database thread before each, even for a ping.
        self.scope, self.base_send = scope, send
        # A page asks for its own, which may no longer be the cookie's.
        self.language = offered_as(QueryDict(scope.get("query_string")).get("language"))
        if self.language != translation.get_language():
            translation.activate(self.language)
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            self.services.heartbeat.stop(self)
            self.services.credentials.forget(self)
            if self._place:
                self._place.give_up()
            await self.closed()

    async def connect(self) -> None:
        # Accepted first, since a browser can't see why a handshake was refused.
        await self.accept()
        try:
            if credential := credential_in(self.scope):
                self.player = await self.services.credentials.identify(self, credential)
            await self._come_within_limits()
            await self.opened()
        except Refusal as refusal:
            await self._close_with(refusal)

    async def _come_within_limits(self) -> None:
        host, _ = self.scope.get("client") or ("", 0)
        self.address = address_key(host)
        who = (self.address, self.player_id, uuid.uuid4().hex)
        self.message_limit = MessageLimit(self.services.message_rates, *who)
        self._place = Place(self.services.places, *who)
        await self._place.take()

    async def close_for_ended_credential(self) -> None:
        await self._close_with(BadToken(_CREDENTIAL_ENDED))

    async def _close_with(self, refusal: Refusal) -> None:
        await self._refuse(None, refusal)
        self._closing = True
        with suppress(Disconnected):
            await self.close(_CLOSE_CODES[refusal.code])

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._closing:
            return
        command_id = None
        try:
            try:
                data = _read_object(text_data)
                if isinstance(data.get("id"), str) and len(data["id"]) <= MAX_ID_LENGTH:
                    command_id = data["id"]
            finally:
                # Unreadable messages count too.
                self.message_limit.spend()
            check_depth(data)
            message = self._validated(data)
            await (self._answer(message) if isinstance(message, Ping) else self.handle(message))
        except Flooding as refusal:
            await self._close_with(refusal)
        except Refusal as refusal:
            await self._refuse(command_id, refusal)
        except Exception:
            logger.exception("A command failed.")
            await self._refuse(command_id, Unavailable())

    async def _answer(self, ping: Ping) -> None:
        if ping.repeat:
            self.services.heartbeat.start(self)
        elif ping.repeat is False:
            self.services.heartbeat.stop(self)
        await self.pong()

    async def tell(self, message: ServerMessage) -> None:
        await self.push(encode_in(self.language, message))

    async def push(self, text: str) -> None:
        self.services.heartbeat.note_send(self)
        # One socket that is closing must not cut short a broadcast to the rest.
        with suppress(Disconnected):
            if not self._closing:
                await self.base_send({"type": "websocket.send", "text": text, "bytes": None})

    @property
    def player_id(self) -> str | None:
        return str(self.player.pk) if self.player else None

    async def _refuse(self, command_id: str | None, refusal: Refusal) -> None:
        body = in_language(self.language, lambda: refusal_json(refusal))
        await self.tell({"type": "error", "id": command_id, **body})

    def _validated(self, data: dict[str, Any]) -> Any:
        try:
            return self.messages.validate_python(data)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            if len(error["loc"]) < 2:
                raise BadMessage("type: This socket knows no such message.") from None
            raise BadMessage(f"{error['loc'][1]}: {error['msg']}.") from None


def _read_object(text: str | None) -> dict[str, Any]:
    if text is None:
        raise BadMessage("Send JSON as text, not as a binary frame.")
    if len(text) > MAX_MESSAGE_LENGTH:
        raise BadMessage(f"A message can have at most {MAX_MESSAGE_LENGTH:,} characters.")
    return read_object(text)
