"""Threads for database work, each with a connection of its own.

Channels would run it all on one shared thread, where one slow query holds up every socket.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

from games.tables.refusals import Unavailable

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, name)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `job`, which must be safe to repeat. Raises `Unavailable` if the database is."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pool, _retrying, partial(job, *args, **kwargs))


def _retrying(job: Callable[[], T]) -> T:
    # The first failure may only mean that the database has restarted since the last job.
    for _ in range(2):
        try:
            return job()
        except (OperationalError, InterfaceError) as problem:
            cause = problem
            connection.close()
    raise Unavailable from cause


# Apart, so that neither a crowd connecting nor a bot thinking delays a person's move.
moves = Workers("moves", 4)
reads = Workers("reads", 2)
background = Workers("deadlines", 1)
thinking = Workers("thinking", 1)
