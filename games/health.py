"""Whether this process can do its work."""

import asyncio
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.db.models import Count
from redis import RedisError
from redis.asyncio import Redis

from farkelsite.ops.monitoring import Health
from games.models import Status, Table
from games.process import Process
from games.protocol.refusals import Unavailable

_PATIENCE_SECONDS = 2
_MAX_LAG_SECONDS = 10


class HealthProbe:
    def __init__(self, process: Process) -> None:
        self._process = process
        # Its own, so that a busy site is not taken for a broken one.
        self._pool = process.threads.pool("health")
        self._redis = Redis.from_url(settings.REDIS_URL) if settings.REDIS_URL else None
        self._check: asyncio.Task[Health] | None = None

    async def health(self) -> Health:
        """Callers share a check that is under way, so a flood of them costs little."""
        if self._check is None or self._check.done():
            self._check = asyncio.create_task(self._check_all())
        return await asyncio.shield(self._check)

    async def count_tables(self) -> dict[str, int]:
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await self._pool.run(_count_tables)
        return {}

    async def _check_all(self) -> Health:
        lag, redis = await asyncio.gather(self._ask_database(), self._ask_redis())
        is_running = self._process.supervisor.is_running
        running = all(is_running(lane.run_forever) for lane in self._process.deadlines)
        on_time = running and lag is not None and lag <= _MAX_LAG_SECONDS
        # The clock writes a note every second.
        writes = lag is not None and is_running(self._process.clock.run_forever)
        redis = redis and not self._process.sockets.hub.channel.is_silent
        return Health({"database": writes, "redis": redis, "deadlines": on_time}, lag)

    async def _ask_database(self) -> float | None:
        with suppress(Unavailable, Error, OSError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await self._pool.run(self._deadline_lag)
        return None

    def _deadline_lag(self) -> float:
        if connection.vendor == "sqlite":
            _try_writing_beside(Path(connection.settings_dict["NAME"]))
        soonest = [lane.soonest() for lane in self._process.deadlines]
        now = self._process.clock.read().site
        return max([0.0, *((now - deadline).total_seconds() for deadline in soonest if deadline)])

    async def _ask_redis(self) -> bool | None:
        if self._redis is None:
            return None
        with suppress(RedisError, OSError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                # Twice, since the first failure may only mean that Redis has restarted.
                with suppress(RedisError):
                    return bool(await self._redis.ping())
                return bool(await self._redis.ping())
        return False


def _count_tables() -> dict[str, int]:
    none = {Status.WAITING.value: 0, Status.PLAYING.value: 0}
    return none | dict(Table.objects.live().values_list("status").annotate(Count("pk")))


def _try_writing_beside(database: Path) -> None:
    """On a full disk, SQLite goes on for a while in the room that its files already have."""
    with tempfile.TemporaryFile(dir=database.parent) as file:
        file.write(bytes(4096))
