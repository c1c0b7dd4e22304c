"""Running jobs. In most lanes, each process runs one at a time."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, ClassVar, cast

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.jobs.lane import WHILE_LOCKED, Lane
from games.jobs.queue import JOB_TYPES, ServiceDown
from games.models import Job, JobLane
from games.protocol.refusals import Unavailable
from games.tables.changes import Tables

logger = logging.getLogger(__name__)

# The pause after each failed try. The try after the last pause is the last.
PAUSES = [timedelta(seconds=seconds) for seconds in (2, 10, 60, 300, 1800)]
# The most that a service's Retry-After can put off a job.
_LONGEST_PAUSE_SECONDS = 3600
# A heavy job competes with moves for the interpreter, so it gets a fifth of the time at most.
_REST_PER_SECOND_WORKED = 4


class Jobs(Lane):
    column = "run_at"
    lease = timedelta(seconds=15)
    look_every_seconds = 4
    # A try counts from its claim, so that a job which kills its process is given up too.
    on_claim = {"tries": F("tries") + 1, "key": None}
    at_once: ClassVar[int] = 1

    def __init__(self, lane: JobLane, tables: Tables) -> None:
        rows = Job.objects.filter(lane=lane)
        super().__init__(rows, self.at_once, tables.threads.claims)
        heavy = lane == JobLane.HEAVY
        self._tables, self._pool = tables, tables.threads.pool(f"jobs-{lane}", patient=heavy)
        self.rest_per_second_worked = _REST_PER_SECOND_WORKED if heavy else 0

    async def now(self) -> datetime:
        return timezone.now()

    async def work(self, row: Job) -> None:
        stored = Job.objects.filter(pk=row.pk)
        if row.tries > len(PAUSES):
            await self._claims.run(stored.update, run_at=None, problem="Its process stopped.")
            return
        renewing = asyncio.create_task(self._keep_lease(row))
        try:
            worked = await self._perform(row)
        except Exception as problem:
            if isinstance(problem, ServiceDown):
                logger.warning("The job %s failed: %s", row.name, problem)
            else:
                logger.exception("The job %s failed.", row.name)
            again = _next_try(row, problem)
            renewing.cancel()
            await self._claims.run(stored.update, run_at=again, problem=type(problem).__name__)
        else:
            await self._claims.run(stored.delete)
            await asyncio.sleep(worked * self.rest_per_second_worked)
        finally:
            renewing.cancel()

    async def _perform(self, row: Job) -> float:
        return await self._pool.run(self._run, row)

    def _run(self, row: Job) -> float:
        """Returns the time taken by the clock, so that a busy process rests longer afterwards."""
        began = time.monotonic()
        JOB_TYPES[row.name].run(self._tables, **row.arguments)
        return time.monotonic() - began

    async def _keep_lease(self, row: Job) -> None:
        while True:
            await asyncio.sleep(self.lease.total_seconds() / 3)
            with suppress(Unavailable):
                renewed = timezone.now() + self.lease
                await self._claims.run(Job.objects.filter(pk=row.pk).update, run_at=renewed)


class JobsInTurn(Jobs):
    """One at a time on the whole site: only the job at the head of the line can be claimed."""

    def __init__(self, lane: JobLane, tables: Tables) -> None:
        super().__init__(lane, tables)
        self._line = self._rows
        # A job that has begun stays at the head, even if an earlier one is committed after it.
        self._rows = self._line.filter(pk__in=self._line.order_by("-tries", "pk").values("pk")[:1])

    def _claim(self, now: datetime, most: int) -> tuple[list[Any], datetime | None]:
        if (soonest := self.soonest()) is None or soonest > now:
            return [], soonest
        with transaction.atomic():
            # With the whole line locked, no other process can be claiming a different head.
            locked = self._line.select_for_update(skip_locked=True, no_key=True)
            if len(locked) != self._line.count():
                return [], now + WHILE_LOCKED
            return super()._claim(now, most)


class JobsAtOnce(Jobs):
    """Coroutines, which spend their time waiting for other people's servers."""

    at_once = 400

    async def _perform(self, row: Job) -> float:
        await cast(Awaitable[None], JOB_TYPES[row.name].run(self._tables, **row.arguments))
        return 0


def _next_try(row: Job, problem: Exception) -> datetime | None:
    if row.tries >= len(PAUSES):
        return None
    asked = problem.retry_after_seconds if isinstance(problem, ServiceDown) else 0
    respite = timedelta(seconds=min(asked, _LONGEST_PAUSE_SECONDS))
    return timezone.now() + max(PAUSES[row.tries], respite)


def runner_for(lane: JobLane, tables: Tables) -> Jobs:
    runners = {JobLane.SOLVE: JobsInTurn, JobLane.PUSH: JobsAtOnce}
    return runners.get(lane, Jobs)(lane, tables)
