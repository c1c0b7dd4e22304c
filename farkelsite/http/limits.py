"""Rate limits, counted in Django's cache: with Redis, they hold across processes.

The `limits` library is not used because its memory storage has no bound on the number of keys,
and scans them all up to 100 times a second.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil
from typing import TypeVar
from uuid import UUID

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.functional import lazy
from django.utils.translation import gettext, gettext_noop, ngettext
from redis import RedisError

logger = logging.getLogger(__name__)

# After Redis fails it is left alone for a while, so that every request need not wait for it.
_REST_SECONDS = 5
_resting_until = 0.0
_counters_meanwhile = LocMemCache("limits", {"OPTIONS": {"MAX_ENTRIES": 20_000}})

T = TypeVar("T")


@dataclass(frozen=True)
class Limit:
    """Each key may use up `most` in a window of `seconds`, which its first use opens.

    A key is an address or an id, never a user's text. The methods may wait for Redis, so
    they are not for the event loop. While Redis is down, each process counts for itself.
    """

    name: str
    most: int
    seconds: int
    # The refusal's first sentence, in English.
    too_many: str = gettext_noop("Too many requests from your network.")

    def charge(self, key: str, amount: int) -> int:
        """Count `amount` without refusing it. Returns the seconds that the key must now wait."""
        if not settings.RATE_LIMITS:
            return 0
        key = f"limit:{self.name}:{key}"
        shared = unless_redis_is_down(lambda: self._count(_counters(), key, amount))
        opened, used = shared or self._count(_counters_meanwhile, key, amount)
        return max(ceil(opened + self.seconds - time.time()), 1) if used > self.most else 0

    def advice(self, wait: int) -> str:
        """Lazy, since the thread that counts may not know the reader's language."""
        return _lazy_advice(self.too_many, wait)

    def _count(self, counters: BaseCache, key: str, amount: int) -> tuple[float, int]:
        opened = counters.get_or_set(key, time.time, self.seconds) or 0.0
        counter = f"{key}:{opened}"
        # It outlives its window, since counting on a key as it expires would keep it for good.
        counters.add(counter, 0, 2 * self.seconds)
        try:
            return opened, counters.incr(counter, amount)
        except ValueError:  # the cache has just dropped it
            return opened, amount


def unless_redis_is_down(job: Callable[[], T]) -> T | None:
    global _resting_until
    if time.monotonic() < _resting_until:
        return None
    try:
        return job()
    except RedisError as problem:
        _resting_until = time.monotonic() + _REST_SECONDS
        logger.warning("Limits are counted by each process until Redis answers: %s", problem)
        return None


def _advice(too_many: str, seconds: int) -> str:
    minutes = ceil(seconds / 60)
    when = ngettext("Try again in a minute.", "Try again in %(count)s minutes.", minutes)
    return f"{gettext(too_many)} {when % {'count': minutes}}"


_lazy_advice = lazy(_advice, str)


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


def wider_network_of(key: str) -> str | None:
    """The /48 around an IPv6 client's key."""
    return str(IPv6Network(key).supernet(new_prefix=48)) if "/" in key else None


def hashed_address(key: str) -> UUID:
    """For a limit that is counted in the database. An IPv6 client's whole /48 counts as one."""
    digest = salted_hmac("farkel.address", wider_network_of(key) or key, algorithm="sha256")
    return UUID(bytes=digest.digest()[:16])


@cache
def _counters() -> BaseCache:
    # Under ASGI, `caches["default"]` would connect to Redis afresh for every request.
    return caches.create_connection("default")
