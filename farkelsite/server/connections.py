"""Daphne's connections, with a bound on the memory that one client can take up.

An ASGI application can't do this: Daphne reads a whole body or message before passing it on,
and takes whatever is sent without telling how much is still waiting.
"""

import json
import logging
import socket
from http import HTTPStatus
from typing import Any, ClassVar

from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted.web.http import HTTPChannel

from farkelsite.http.errors import too_large_advice
from farkelsite.ops.metrics import sockets_dropped
from farkelsite.server import accepting
from farkelsite.server.lean_socket import LeanSocket

logger = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 64 * 1024
MAX_BYTES_BEHIND = 512 * 1024
# Linux would grow it to megabytes for a reader that has stalled.
_KERNEL_BUFFER_BYTES = 64 * 1024
_MAX_UNHANDLED_MESSAGES = 16
_LOOK_AGAIN_SECONDS = 0.02
# Closing while a client is still sending would wipe out the answer before it was read.
_LINGER_SECONDS = 2
# Connections past the limit that may linger for their answer. Any more are cut off.
_MOST_TURNED_AWAY = 32
_CLOSE_TOO_BIG = 1009
_CLOSE_RESTARTING = 1012


def _refuse(transport: Any, status: HTTPStatus, advice: str) -> None:
    code = "unavailable" if status == HTTPStatus.SERVICE_UNAVAILABLE else "bad_message"
    body = json.dumps({"code": code, "message": advice})
    head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
    transport.write(f"HTTP/1.1 {status.value} {status.phrase}\r\n{head}\r\n\r\n{body}".encode())
    transport.reactor.callLater(_LINGER_SECONDS, transport.loseConnection)


class AnsweringChannel(HTTPChannel):
    """Twisted hangs up on what it can't read, and a proxy then takes the process for dead."""

    _refused = False
    # Not channels, since a transport that becomes a WebSocket leaves its channel behind.
    _transports: ClassVar[list[Any]] = []

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        accepting.note_arriving(self.transport, accepting.UNTIL_REQUEST_SECONDS)
        if most := settings.MOST_CONNECTIONS:
            self._turn_away_past(most)

    def _turn_away_past(self, most: int) -> None:
        others = [transport for transport in self._transports if transport.connected]
        self._transports[:] = *others, self.transport
        if len(others) >= most + _MOST_TURNED_AWAY:
            self._transports.pop().abortConnection()
        elif len(others) >= most:
            self._refused = True
            advice = f"This server is full: on Windows it holds at most {most} connections."
            _refuse(self.transport, HTTPStatus.SERVICE_UNAVAILABLE, advice)

    def dataReceived(self, data: bytes) -> None:
        if self._refused:
            return
        try:
            super().dataReceived(data)  # type: ignore[no-untyped-call]
        except Exception as problem:
            logger.warning("A request couldn't be read: %s", type(problem).__name__)
            self._respondToBadRequestAndDisconnect()

    def lineLengthExceeded(self, line: bytes) -> None:
        self._respondToBadRequestAndDisconnect()

    def _respondToBadRequestAndDisconnect(self) -> None:
        if not self._refused:
            self._refused, self._buffer = True, b""
            advice = (
                "That request couldn't be read. Its address, cookies and other headers can have "
                f"at most {self.totalHeadersSize:,} bytes in all."
            )
            _refuse(self.transport, HTTPStatus.BAD_REQUEST, advice)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check_size(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self._refused:
            return
        # Django reads forms itself, and Twisted's own parser fails on some.
        self._parsePOSTFormSubmission = False
        # Daphne would let any visitor say where the site is mounted.
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")
        accepting.note_arrived(transport := self.channel.transport)
        if self.getHeader(b"Sec-WebSocket-Key"):
            if accepting.has_given_up(transport):
                transport.abortConnection()
                return
            accepting.note_arriving(transport, accepting.UNTIL_GREETED_SECONDS)
            # Daphne would take a handshake's body for frames. The site has no subprotocols.
            self.content.truncate(0)
            self.requestHeaders.removeHeader(b"Sec-WebSocket-Protocol")
        super().requestReceived(*request_line)

    def _check_size(self, size: int) -> None:
        if self._refused or size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return
        self._refused = True
        self.requestHeaders.removeHeader(b"Expect")
        _refuse(self.channel.transport, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, too_large_advice())


class BoundedSocket(LeanSocket):
    muted: bool
    # Bytes sent since the transport's buffer filled up; None while the reader is keeping up.
    _behind: int | None = None
    _reading = True

    def onOpen(self) -> None:
        super().onOpen()
        handle = self.transport.getHandle()
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER_BYTES)
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def onMessageFrameBegin(self, length: int) -> None:
        # Not Daphne's own limit, which would apply to outgoing messages too.
        super().onMessageFrameBegin(length)
        if self.message_data_total_length > MAX_MESSAGE_BYTES and not self.failedByMe:
            sockets_dropped.labels("too_big").inc()
            self.failByDrop = False
            self._fail_connection(_CLOSE_TOO_BIG, f"At most {MAX_MESSAGE_BYTES:,} bytes a message.")

    def onMessage(self, *message: Any) -> None:
        super().onMessage(*message)
        if self._reading and self.application_queue.qsize() > _MAX_UNHANDLED_MESSAGES:
            self._reading = False
            self.transport.pauseProducing()
            self._read_once_caught_up()

    def _read_once_caught_up(self) -> None:
        if self.application_queue.empty() or self.state != self.STATE_OPEN:
            self._reading = True
            self.transport.resumeProducing()
        else:
            self.transport.reactor.callLater(_LOOK_AGAIN_SECONDS, self._read_once_caught_up)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        super().serverSend(content, binary)
        accepting.note_arrived(self.transport)
        if self._behind is not None:
            self._behind += len(content)
            if self._behind > MAX_BYTES_BEHIND:
                sockets_dropped.labels("stalled").inc()
                self.dropConnection(abort=True)

    # The transport calls these three as its buffer fills, empties and is thrown away.

    def pauseProducing(self) -> None:
        self._behind = self._behind or 0

    def resumeProducing(self) -> None:
        self._behind = None

    def stopProducing(self) -> None:
        self._behind = None

    def wind_down(self) -> None:
        """Take no more messages, and have the consumer end once it has answered those it has."""
        if not self.muted:
            self.muted = True
            goodbye = {"type": "websocket.disconnect", "code": _CLOSE_RESTARTING}
            self.application_queue.put_nowait(goodbye)

    def send_away(self) -> None:
        if self.state == self.STATE_OPEN:
            # Not `sendClose`, which refuses the standard codes.
            self.sendCloseFrame(_CLOSE_RESTARTING)
