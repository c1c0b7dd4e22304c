"""The tasks that every server process runs beside its sockets."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from twisted.internet import reactor

from games.realtime.doorman import doorman
from games.realtime.hub import hub
from games.realtime.lobby_feed import feed
from games.tables import deadlines, error_rates
from games.tables.publishing import outbox
from games.tables.sweeping import sweep
from games.tables.workers import background

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 3600
_RETRY_SECONDS = 1

_tasks: list[asyncio.Task[None]] = []


def start_with_server() -> None:
    # Daphne sends no lifespan events, and a task made before its loop runs is never run.
    twisted: Any = reactor
    twisted.callLater(0, _start)


def _start() -> None:
    jobs = (
        outbox.run,
        hub.receive_forever,
        hub.catch_up_forever,
        hub.share_presence_forever,
        feed.refresh_forever,
        doorman.check_forever,
        deadlines.run_forever,
        error_rates.run_forever,
        _sweep_forever,
    )
    _tasks.extend(asyncio.create_task(_keep_running(job)) for job in jobs)


async def _keep_running(job: Callable[[], Awaitable[None]]) -> None:
    last_problem = ""
    while True:
        try:
            await job()
        except Exception as problem:
            # An outage fails the same way every second; once in the log is enough.
            if repr(problem) != last_problem:
                logger.exception("%s failed, and will keep trying.", job.__qualname__)
            last_problem = repr(problem)
        await asyncio.sleep(_RETRY_SECONDS)


async def _sweep_forever() -> None:
    while True:
        await background.run(sweep)
        await asyncio.sleep(_SWEEP_SECONDS)
