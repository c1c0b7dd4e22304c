"""A WebSocket client that does as little as it can.

A general client spends about as long on a message as the servers do, and would be what is measured.
"""

import asyncio
import struct
from collections.abc import Callable

LOOPBACK = "127.0.0.1"

_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_FINAL = _MASKED = 0x80
# Shared, since each read is copied out before the next one begins.
_READ_BUFFER = memoryview(bytearray(65536))


class Failure(Exception):
    """A server did not do what was asked of it."""


class Socket(asyncio.BufferedProtocol):
    def __init__(
        self, on_message: Callable[["Socket", bytes], None], on_lost: Callable[[], None]
    ) -> None:
        # The owner sets these: once the server has greeted it, and to the last version shown.
        self.greeted = asyncio.Event()
        self.version = -1
        self._on_message, self._on_lost = on_message, on_lost
        self._transport: asyncio.Transport | None = None
        self._upgraded = False
        self._unread = self._fragments = b""

    async def open(self, port: int, path: str, token: str | None = None) -> None:
        """Returns once greeted, or raises a Failure."""
        lines = [
            f"GET {path} HTTP/1.1",
            f"Host: {LOOPBACK}:{port}",
            "Upgrade: websocket",
            "Connection: Upgrade",
            "Sec-WebSocket-Key: c2l4IGl2b3J5IGRpY2UhIQ==",
            "Sec-WebSocket-Version: 13",
            *([f"Authorization: Bearer {token}"] if token else []),
        ]
        loop = asyncio.get_running_loop()
        try:
            self._transport, _ = await loop.create_connection(lambda: self, LOOPBACK, port)
        except OSError as problem:
            raise Failure(f"Can't connect to {path}: {problem}") from None
        self._transport.write("\r\n".join([*lines, "", ""]).encode())
        await self.greeted.wait()
        if not self.is_open:
            raise Failure(f"The server turned away a socket to {path}.")

    @property
    def is_open(self) -> bool:
        return self._transport is not None

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        size = len(payload)
        if size < 126:
            head = struct.pack("!BB", _FINAL | opcode, _MASKED | size)
        else:
            head = struct.pack("!BBH", _FINAL | opcode, _MASKED | 126, size)
        if self._transport:
            # A mask of zeros leaves the payload as it is.
            self._transport.write(head + bytes(4) + payload)

    def drop(self) -> None:
        """Vanish with no goodbye, as a phone does."""
        transport, self._transport = self._transport, None
        if transport:
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self.is_open:
            self.drop()
            self._on_lost()
        self.greeted.set()

    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        data = self._unread + _READ_BUFFER[:nbytes]
        if not self._upgraded and b"\r\n\r\n" in data:
            if not data.startswith(b"HTTP/1.1 101"):
                return self.connection_lost(None)
            self._upgraded, data = True, data.partition(b"\r\n\r\n")[2]
        self._unread = self._read_frames(data) if self._upgraded else data
        return None

    def _read_frames(self, data: bytes) -> bytes:
        """Act on each whole frame, and return what is left."""
        at = 0
        while at + 2 <= len(data):
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            opcode, payload = data[at] & 0x0F, data[start : start + size]
            if opcode == _PING:
                self.send(payload, _PONG)
            elif opcode == _CLOSE:
                self.connection_lost(None)
            elif not data[at] & _FINAL:
                self._fragments += payload
            elif opcode != _PONG:
                message, self._fragments = self._fragments + payload, b""
                self._on_message(self, message)
            at = start + size
        return data[at:]
