"""Sending messages to the channel layer's groups, from any thread and without ever failing."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable
from typing import Any

from channels.layers import get_channel_layer

from farkelsite.server.channel_layer import RedisLayer

logger = logging.getLogger(__name__)

Message = dict[str, Any]

# Every server process is in this group.
SITE_GROUP = "site"


def table_group(code: str) -> str:
    return f"table.{code}"


class Outbox:
    """Sends in order from the event loop, since a thread's send does not wake the in-memory layer.

    A message that can't be sent is dropped: what it told of is committed, and hubs catch up.
    """

    def __init__(self) -> None:
        # None until it runs, and until then nothing is sent.
        self._loop: asyncio.AbstractEventLoop | None = None
        self._loop_thread: int | None = None
        self._queue: asyncio.Queue[tuple[str, Message]] = asyncio.Queue()
        self.failing = False
        # Takes the messages that skip the channel layer. The hub sets it, if the process has one.
        self.deliver_here: Callable[[Message], Awaitable[None]] = _to_nobody

    def put(self, group: str, message: Message) -> None:
        if threading.get_ident() == self._loop_thread:
            self._queue.put_nowait((group, message))
        elif self._loop:
            self._loop.call_soon_threadsafe(self._queue.put_nowait, (group, message))

    async def run(self) -> None:
        self._loop, self._loop_thread = asyncio.get_running_loop(), threading.get_ident()
        while True:
            batch = [await self._queue.get()]
            # This process's own sockets are being sent the same news. Let them go first.
            await asyncio.sleep(0)
            batch += [self._queue.get_nowait() for _ in range(self._queue.qsize())]
            for message in await self._send(batch):
                await self.deliver_here(message)
            while self.failing and not self._queue.empty():
                self._queue.get_nowait()

    async def _send(self, messages: list[tuple[str, Message]]) -> list[Message]:
        """Returns those that are for this process alone, and need not go to Redis and back."""
        layer, own = get_channel_layer(), set[str]()
        assert layer is not None
        try:
            if isinstance(layer, RedisLayer):
                # The site's messages always go, since their return shows that Redis is working.
                own = await layer.heard_only_here({group for group, _ in messages} - {SITE_GROUP})
                await layer.group_send_all([each for each in messages if each[0] not in own])
            else:
                for group, message in messages:
                    await layer.group_send(group, message)
        except Exception as problem:
            if not self.failing:
                logger.warning("Broadcasts are not getting through: %s", problem)
            self.failing = True
        else:
            self.failing = False
        return [message for group, message in messages if group in own]


async def _to_nobody(message: Message) -> None:
    pass
