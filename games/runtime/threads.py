"""Threads for database work, each with a connection of its own.

Channels would run it all on one shared thread, where one slow query holds up every socket.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import InterfaceError, OperationalError, connection
from django.utils import translation

from farkelsite.http.reader_language import in_language
from farkelsite.server.database_limits import (
    LimitedConnection,
    PatientConnection,
    close_if_distrusted,
    connect_apart,
)
from games.protocol.refusals import Unavailable

P = ParamSpec("P")
T = TypeVar("T")

# Work that has waited so long for a thread is refused, since whoever asked has given up.
_LONGEST_IN_LINE_SECONDS = 10


class Pool:
    """With no threads, it works on its synchronous caller's, and so in their transaction."""

    def __init__(self, name: str, threads: int, *, patient: bool = False) -> None:
        connect = partial(connect_apart, PatientConnection if patient else LimitedConnection)
        self._executor = ThreadPoolExecutor(threads, name, connect) if threads else None

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `work`, which must be safe to repeat, in the caller's language.

        Raises `Unavailable` if the database is.
        """
        call = partial(in_language, translation.get_language(), partial(work, *args, **kwargs))
        if self._executor is None:
            return await sync_to_async(call)()
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._executor, _retrying, call, time.monotonic())


def _retrying(work: Callable[[], T], asked_at: float) -> T:
    if time.monotonic() - asked_at > _LONGEST_IN_LINE_SECONDS:
        raise Unavailable
    close_if_distrusted()
    # The first failure may only mean that the database has restarted since the last query.
    for _ in range(2):
        try:
            return work()
        except (OperationalError, InterfaceError) as problem:
            cause = problem
            connection.close()
    raise Unavailable from cause


class Threads:
    """A process's pools. They are apart so that no kind of work waits for another."""

    def __init__(self, *, threaded: bool) -> None:
        self._threaded = threaded
        self.moves = self.pool("moves")
        self.changes = self.pool("changes", 4)
        self.reads = self.pool("reads", 2)
        self.claims = self.pool("claims")
        self.bots = self.pool("bots")
        self.advice = self.pool("advice")
        self.pushes = self.pool("pushes")
        self.clock = self.pool("clock")

    def pool(self, name: str, threads: int = 1, *, patient: bool = False) -> Pool:
        return Pool(name, threads if self._threaded else 0, patient=patient)
