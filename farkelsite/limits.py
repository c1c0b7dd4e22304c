"""Rate limits, counted in Django's cache: with Redis, they hold across processes."""

import logging
import time
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest
from redis import RedisError

from games.tables.refusals import RateLimited

logger = logging.getLogger(__name__)

# After Redis fails it is left alone for a while, so that every request need not wait for it.
_REST_SECONDS = 5
_resting_until = 0.0


@dataclass(frozen=True)
class Limit:
    """Each key may use up `most` in a window of `seconds`, which its first use opens.

    A key is an address or an id, never a user's text. The methods may wait for Redis, so
    they are not for the event loop. While Redis is down, nothing is refused.
    """

    name: str
    most: int
    seconds: int

    def spend(self, key: str, amount: int = 1) -> None:
        """Count `amount`, and raise `RateLimited` if the key is then over the limit."""
        if wait := self.charge(key, amount):
            raise RateLimited(wait)

    def check(self, key: str) -> None:
        """Raise `RateLimited` if the key is already over the limit."""
        self.spend(key, 0)

    def charge(self, key: str, amount: int) -> int:
        """Count `amount` without refusing it. Returns the seconds that the key must now wait."""
        global _resting_until
        if not settings.RATE_LIMITS or time.monotonic() < _resting_until:
            return 0
        try:
            opened, used = self._count(f"limit:{self.name}:{key}", amount)
        except RedisError as problem:
            _resting_until = time.monotonic() + _REST_SECONDS
            logger.warning("Rate limits are off until Redis answers: %s", problem)
            return 0
        return max(ceil(opened + self.seconds - time.time()), 1) if used > self.most else 0

    def _count(self, key: str, amount: int) -> tuple[float, int]:
        counters = _counters()
        opened = counters.get_or_set(key, time.time, self.seconds) or 0.0
        counter = f"{key}:{opened}"
        # It outlives its window, since counting on a key as it expires would keep it for good.
        counters.add(counter, 0, 2 * self.seconds)
        try:
            return opened, counters.incr(counter, amount)
        except ValueError:  # the cache has just dropped it
            return opened, amount


def address_of(request: HttpRequest) -> str:
    return address_key(request.META.get("REMOTE_ADDR", ""))


def address_key(host: str) -> str:
    """The key for a client's address. An IPv6 client can use any address in its /64."""
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


@cache
def _counters() -> BaseCache:
    # Under ASGI, `caches["default"]` would connect to Redis afresh for every request.
    return caches.create_connection("default")
