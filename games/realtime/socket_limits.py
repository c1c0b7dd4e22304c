"""How many sockets an address or a player may open, and keep open, over all processes.

In Redis each open socket is a lease that its process renews, so a crashed process's sockets
stop counting by themselves. Without Redis, a process counts its own.
"""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.utils.translation import gettext_noop
from redis import Redis
from redis.client import Pipeline

from farkelsite.http.limits import unless_redis_is_down
from games.protocol.refusals import RateLimited
from games.runtime.quota import Quota

OPEN_BY_PLAYER = 30
# Room for a full tournament, with two pages each.
OPEN_BY_ADDRESS = 600
OPENED_BY_PLAYER = Quota(
    "sockets-player", 120, seconds=60, too_many=gettext_noop("Too many new connections of yours.")
)
OPENED_BY_ADDRESS = Quota(
    "sockets",
    3000,
    seconds=60,
    too_many=gettext_noop("Too many new connections from your network."),
)
_PLAYER_IS_FULL = gettext_noop("Too many connections of yours are open. Close some tabs.")
_ADDRESS_IS_FULL = gettext_noop("Too many connections from your network are open. Close some tabs.")

LEASE_SECONDS = 30
_RENEW_SECONDS = 10


class Leases:
    """A process's open sockets, by owner. Its methods may wait for Redis, and need one thread."""

    def __init__(self, redis: Redis | None) -> None:
        self._redis = redis
        self._holders: dict[str, set[str]] = {}

    def take(self, key: str, socket: str, most: int) -> bool:
        """Whether there is room. Either way, the socket counts until it is released."""
        holders = self._holders.setdefault(key, set())
        holders.add(socket)
        count = len(holders)

        def count_everywhere(redis: Redis) -> int:
            batch = redis.pipeline()
            _extend(batch, key, {socket})
            batch.zremrangebyscore(key, 0, time.time())
            batch.zcard(key)
            return int(batch.execute()[-1])

        if (redis := self._redis) and count <= most:
            count = max(count, unless_redis_is_down(lambda: count_everywhere(redis)) or 0)
        return count <= most

    def release(self, key: str, socket: str) -> None:
        if socket not in self._holders.get(key, ()):
            return
        self._holders[key].remove(socket)
        if not self._holders[key]:
            del self._holders[key]
        if redis := self._redis:
            unless_redis_is_down(lambda: redis.zrem(key, socket))

    def renew(self) -> None:
        """This also puts back whatever Redis has lost."""
        if self._redis:
            batch = self._redis.pipeline(transaction=False)
            for key, sockets in self._holders.items():
                _extend(batch, key, sockets)
            unless_redis_is_down(batch.execute)


def _extend(batch: Pipeline, key: str, sockets: set[str]) -> None:
    batch.zadd(key, dict.fromkeys(sockets, time.time() + LEASE_SECONDS))
    batch.expire(key, LEASE_SECONDS)


def _key_for(owner: str) -> str:
    return f"{settings.REDIS_PREFIX}:sockets:{owner}"


class Places:
    """A process's leases, and the thread that works on them."""

    def __init__(self) -> None:
        url, options = settings.REDIS_URL, settings.CACHES["default"]["OPTIONS"]
        self.leases = Leases(Redis.from_url(url, **options) if url else None)
        # One thread, so that a place is never given up before it has been taken.
        self.thread = ThreadPoolExecutor(1, "socket-limits")

    async def renew_forever(self) -> None:
        while settings.RATE_LIMITS:
            await asyncio.sleep(_RENEW_SECONDS)
            await asyncio.wrap_future(self.thread.submit(self.leases.renew))


class Place:
    """One socket's place among those of its player and of its address."""

    def __init__(self, places: Places, address: str, player_id: str | None, socket_id: str) -> None:
        self._places, self._socket = places, socket_id
        self._shares = [(address, OPENED_BY_ADDRESS, OPEN_BY_ADDRESS, _ADDRESS_IS_FULL)]
        if player_id:
            # First, so that what one player is refused costs their neighbours nothing.
            self._shares.insert(0, (player_id, OPENED_BY_PLAYER, OPEN_BY_PLAYER, _PLAYER_IS_FULL))

    async def take(self) -> None:
        """Raises `RateLimited`."""
        if settings.RATE_LIMITS:
            await asyncio.wrap_future(self._places.thread.submit(self._take))

    def give_up(self) -> None:
        if settings.RATE_LIMITS:
            self._places.thread.submit(self._release)

    def _take(self) -> None:
        try:
            for owner, openings, most, advice in self._shares:
                openings.spend(owner)
                if not self._places.leases.take(_key_for(owner), self._socket, most):
                    raise RateLimited(_RENEW_SECONDS, advice)
        except RateLimited:
            self._release()
            raise

    def _release(self) -> None:
        for owner, *_ in self._shares:
            self._places.leases.release(_key_for(owner), self._socket)
