"""Ways to play at a server's tables for a while, and what that took."""

import asyncio
import math
import random
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bench.load.sockets import Failure
from bench.load.tables import Subject, Table, together


@dataclass
class Sample:
    began: float = field(default_factory=time.perf_counter)
    # Up to the arrival of the last move.
    seconds: float = 0
    # For each move, the seconds until the last socket at its table had it.
    delays: list[float] = field(default_factory=list)
    server_cpu: float = 0
    generator_cpu: float = 0
    failures: list[Failure] = field(default_factory=list)

    def add(self, sent: float, shown: float) -> None:
        self.delays.append(shown - sent)
        self.seconds = max(self.seconds, shown - self.began)

    def flawless(self) -> "Sample":
        if self.failures:
            raise self.failures[0]
        return self

    @property
    def moves_a_second(self) -> float:
        return len(self.delays) / self.seconds

    @property
    def cpu_ms_a_move(self) -> float:
        return 1000 * self.server_cpu / len(self.delays)

    @property
    def generator_percent(self) -> float:
        return 100 * self.generator_cpu / self.seconds

    def delay_ms(self, percentile: float) -> float:
        return 1000 * sorted(self.delays)[math.ceil(len(self.delays) * percentile / 100) - 1]


@asynccontextmanager
async def sampling(subject: Subject) -> AsyncIterator[Sample]:
    server, generator = subject.cpu_seconds(), time.process_time()
    yield (sample := Sample())
    if not sample.delays:
        raise sample.failures[0] if sample.failures else Failure("Too short for a single move.")
    sample.generator_cpu = time.process_time() - generator
    # The peer saves a move after showing it. That is its work, and must not slow the next subject.
    await asyncio.sleep(0.2)
    sample.server_cpu = subject.cpu_seconds() - server


async def warm_up(tables: Sequence[Table], moves_each: int) -> None:
    """By moves, not by time, so that a slow server is warmed as much as a fast one."""
    for _ in range(moves_each):
        await together(table.play() for table in tables)
    await tables[0].subject.fall_quiet()


async def saturate(tables: Sequence[Table], seconds: float) -> Sample:
    """Each table moves again as soon as all its sockets have its last move."""

    async def play(table: Table) -> None:
        while time.perf_counter() < sample.began + seconds:
            sample.add(*await table.play())

    async with sampling(tables[0].subject) as sample:
        await together(map(play, tables))
    return sample.flawless()


async def pace(tables: Sequence[Table], rate: float, seconds: float, seed: int = 0) -> Sample:
    """`rate` moves a second in all, at moments that depend on `seed` and not on the server."""
    period = len(tables) / rate

    async def play(table: Table, moments: random.Random) -> None:
        due, end = sample.began + moments.uniform(0, period), sample.began + seconds
        shown = 0.0
        while max(due, shown) < end:
            await asyncio.sleep(due - time.perf_counter())
            # A move that the last one held up counts from when it was due, or stalls would hide.
            held_up = shown > due
            try:
                sent, shown = await table.play()
                sample.add(due if held_up else sent, shown)
            except Failure as failure:
                sample.failures.append(failure)
                table.leave()
                await table.connect()
            due += period * moments.uniform(0.5, 1.5)

    async with sampling(tables[0].subject) as sample:
        await together(play(table, random.Random(f"{seed} {n}")) for n, table in enumerate(tables))
    return sample


async def one_by_one(table: Table, moves: int) -> Sample:
    """Each move waits until all that followed from the last one has arrived."""
    async with sampling(table.subject) as sample:
        for _ in range(moves):
            await table.subject.fall_quiet()
            sample.add(*await table.play())
    return sample.flawless()
