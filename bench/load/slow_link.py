"""A relay that makes loopback behave like a poor mobile connection, sockets and all."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bench.load.sockets import LOOPBACK

_ROUND_TRIP_SECONDS = 0.15
_DOWN_BYTES_A_SECOND = 1_600_000 / 8
_UP_BYTES_A_SECOND = 750_000 / 8
_PACKET_BYTES = 1460


class _Direction:
    """All connections share its bandwidth, a packet at a time."""

    def __init__(self, bytes_a_second: float) -> None:
        self._speed, self._free_at = bytes_a_second, 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while packet := await source.read(_PACKET_BYTES):
                now = time.monotonic()
                # A sleep always runs over a little, and the link was not idle meanwhile.
                self._free_at = max(self._free_at, now - 0.002) + len(packet) / self._speed
                await asyncio.sleep(self._free_at - now)
                loop.call_later(_ROUND_TRIP_SECONDS / 2, _deliver, packet, sink)
        await asyncio.sleep(_ROUND_TRIP_SECONDS)
        sink.close()


def _deliver(packet: bytes, sink: asyncio.StreamWriter) -> None:
    if not sink.is_closing():
        sink.write(packet)


class Link:
    # Where to connect, once it is listening.
    port: int

    def __init__(self, site_port: int) -> None:
        self._site_port = site_port
        self._up, self._down = _Direction(_UP_BYTES_A_SECOND), _Direction(_DOWN_BYTES_A_SECOND)
        self._to_phone: list[asyncio.StreamWriter] = []

    async def relay(self, from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        self._to_phone.append(to_phone)
        await asyncio.sleep(_ROUND_TRIP_SECONDS)  # TCP's handshake
        from_site, to_site = await asyncio.open_connection(LOOPBACK, self._site_port)
        await asyncio.gather(
            self._up.carry(from_phone, to_site), self._down.carry(from_site, to_phone)
        )

    async def hang_up(self) -> None:
        """So that the next visit has to connect again."""
        while self._to_phone:
            self._to_phone.pop().close()
        await asyncio.sleep(3 * _ROUND_TRIP_SECONDS)


@asynccontextmanager
async def slow_link(site_port: int) -> AsyncIterator[Link]:
    link = Link(site_port)
    async with await asyncio.start_server(link.relay, LOOPBACK, 0) as server:
        link.port = server.sockets[0].getsockname()[1]
        yield link
