"""This process's one channel on the channel layer, and the groups that it is in."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from channels.layers import BaseChannelLayer, get_channel_layer

from games.lobby.presence import FULL_REPORT_SECONDS
from games.runtime.outbox import SITE_GROUP, Message

logger = logging.getLogger(__name__)

# A process hears its own reports of presence, so a longer silence is a dead subscription.
_LONGEST_SILENCE_SECONDS = FULL_REPORT_SECONDS + 2
_LOOK_EVERY_SECONDS = 0.5
_PATIENCE_SECONDS = 1.0


class ChannelListener:
    def __init__(self, deliver: Callable[[Message], Awaitable[None]]) -> None:
        self._deliver = deliver
        self._channel: str | None = None
        self._heard_at = time.monotonic()

    @property
    def _layer(self) -> BaseChannelLayer:
        layer = get_channel_layer()
        assert layer is not None
        return layer

    @property
    def is_silent(self) -> bool:
        return time.monotonic() - self._heard_at > _LONGEST_SILENCE_SECONDS

    async def join(self, group: str) -> bool:
        """Whether it could."""
        return await self._briefly(self._layer.group_add, group)

    async def leave(self, group: str) -> None:
        """If Redis is down, a stray subscription does no harm."""
        await self._briefly(self._layer.group_discard, group)

    async def _briefly(self, call: Callable[[str, str], Awaitable[None]], group: str) -> bool:
        if self._channel:
            with suppress(Exception):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await call(group, self._channel)
                return True
        return False

    async def receive_forever(self) -> None:
        channel = self._channel or await self._layer.new_channel()
        await self._layer.group_add(SITE_GROUP, channel)
        self._channel = channel
        while True:
            message = await self._layer.receive(channel)
            self._heard_at = time.monotonic()
            await self._deliver(message)

    async def mend_forever(self) -> None:
        """A connection that has gone silent gives no error, and would stay so for good."""
        while reconnect := getattr(self._layer, "reconnect", None):
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            if self.is_silent and self._channel:
                logger.warning("Nothing is arriving from Redis. Subscribing afresh.")
                while not await self._answers_after(reconnect):  # noqa: ASYNC110
                    await asyncio.sleep(_LOOK_EVERY_SECONDS)

    async def _answers_after(self, reconnect: Callable[[], Awaitable[None]]) -> bool:
        with suppress(Exception):
            await reconnect()
            await self._layer.group_send(SITE_GROUP, {"type": "ping"})
            await asyncio.sleep(_PATIENCE_SECONDS)
            return not self.is_silent
        return False
