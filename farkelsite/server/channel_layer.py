"""The channel layer for Redis, with batched sends and a way to reconnect."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer

_CLOSE_SECONDS = 1


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """The pub/sub layer for one Redis. RedisChannelLayer reorders messages and loses bursts."""

    async def group_send_all(self, messages: Sequence[tuple[str, dict[str, Any]]]) -> None:
        """In one round trip. `group_send` takes one for each, and falls behind a busy site."""
        layer = self._get_layer()
        [shard] = layer._shards
        shard._ensure_redis()
        batch = shard._redis.pipeline(transaction=False)
        for group, message in messages:
            batch.publish(layer._get_group_channel_name(group), self.serialize(message))
        await batch.execute()

    async def heard_only_here(self, groups: Collection[str]) -> set[str]:
        """Those of the groups that no other process is in."""
        layer = self._get_layer()
        [shard] = layer._shards
        shard._ensure_redis()
        names = [layer._get_group_channel_name(group) for group in groups]
        counts = await shard._redis.pubsub_numsub(*names) if names else []
        return {
            group
            for group, name, (_, members) in zip(groups, names, counts, strict=True)
            if members <= (name in shard._subscribed_to)
        }

    async def reconnect(self) -> None:
        """Throw the connections away, and subscribe to the same channels and groups on new ones."""
        layer = self._get_layer()
        [old] = layer._shards
        new = layer._shards[0] = type(old)(old.host, layer)
        if old._receive_task:
            old._receive_task.cancel()
        with suppress(Exception):
            async with asyncio.timeout(_CLOSE_SECONDS):
                await old._redis.connection_pool.disconnect()
        for name in [*layer.channels, *layer.groups]:
            await new.subscribe(name)
