"""Doing one job for many at once, since a query for 200 costs little more than a query for one."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Generic, TypeVar

from games.runtime.cpu_load import CpuLoad

K = TypeVar("K")
V = TypeVar("V")

MOST_IN_A_BATCH = 200
# With so many waiting, gathering more would save little.
_PLENTY = 8


def in_parts(items: Sequence[K], size: int) -> list[Sequence[K]]:
    return [items[first : first + size] for first in range(0, len(items), size)]


class Batches(Generic[K, V]):
    """Whoever asks while the job is running shares its next run, so no answer predates its asking.

    A run begins at once, unless the process is short of CPU. Then, after a batch of several, the
    next has `gather_seconds` to fill.
    """

    def __init__(
        self, job: Callable[[list[K]], Awaitable[Mapping[K, V]]], gather_seconds: float = 0
    ) -> None:
        self._job, self._gather_seconds = job, gather_seconds
        self._waiting: deque[tuple[K, asyncio.Future[V | None]]] = deque()
        self._working: asyncio.Task[None] | None = None
        self._cpu_load = CpuLoad()

    async def ask(self, item: K) -> V | None:
        """None if the job left this item out. Raises what the job raised."""
        answer: asyncio.Future[V | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        return await answer

    async def _work(self) -> None:
        while size := min(len(self._waiting), MOST_IN_A_BATCH):
            batch = [self._waiting.popleft() for _ in range(size)]
            try:
                found = await self._job(list(dict.fromkeys(item for item, _ in batch)))
            except Exception as problem:
                for _, answer in batch:
                    if not answer.done():
                        answer.set_exception(problem)
            else:
                for item, answer in batch:
                    if not answer.done():
                        answer.set_result(found.get(item))
            # The askers deal with their answers first, so that the next batch has time to fill.
            await asyncio.sleep(0)
            if self._cpu_load.is_high() and size > 1 and len(self._waiting) < _PLENTY:
                await asyncio.sleep(self._gather_seconds)
