"""Whether this process can do its work."""

import asyncio
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.db import Error
from django.db.models import Min
from django.utils import timezone
from redis import RedisError
from redis.asyncio import Redis

from games.models import Table
from games.realtime.background import is_running
from games.tables import deadlines
from games.tables.refusals import Unavailable
from games.tables.workers import Workers

_PATIENCE_SECONDS = 2
_MAX_LAG_SECONDS = 10

# Its own, so that a busy site is not taken for a broken one.
worker = Workers("health", 1)
_check: asyncio.Task["Health"] | None = None


class Health(NamedTuple):
    # How overdue the oldest deadline is. None if the database did not answer.
    lag: float | None
    # None if the site does not use it.
    redis: bool | None

    @property
    def parts(self) -> dict[str, bool | None]:
        on_time = self.lag is not None and self.lag <= _MAX_LAG_SECONDS
        return {
            "database": self.lag is not None,
            "redis": self.redis,
            "deadlines": on_time and is_running(deadlines.run_forever),
        }


async def health() -> Health:
    """Callers share a check that is under way, so a flood of them costs little."""
    global _check
    if _check is None or _check.done():
        _check = asyncio.create_task(_check_all())
    return await asyncio.shield(_check)


async def _check_all() -> Health:
    return Health(*await asyncio.gather(_ask_database(), _ask_redis()))


async def _ask_database() -> float | None:
    with suppress(Unavailable, Error, TimeoutError):
        return await asyncio.wait_for(worker.run(_deadline_lag), _PATIENCE_SECONDS)
    return None


def _deadline_lag() -> float:
    waiting = Table.objects.filter(deadline__isnull=False)
    oldest = waiting.aggregate(oldest=Min("deadline"))["oldest"]
    return max(0.0, (timezone.now() - oldest).total_seconds()) if oldest else 0.0


async def _ask_redis() -> bool | None:
    if not settings.REDIS_URL:
        return None
    with suppress(RedisError, OSError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            # Twice, since the first failure may only mean that Redis has restarted.
            with suppress(RedisError):
                return bool(await _redis().ping())
            return bool(await _redis().ping())
    return False


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL)
