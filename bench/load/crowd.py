"""The measures of one process with thousands of tables. They share it, as it is slow to fill."""

import asyncio
import json
import math
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

from bench.load.comparisons import alternate
from bench.load.driving import Sample, pace, warm_up
from bench.load.processes import output_of
from bench.load.run import Run
from bench.load.site import Site
from bench.load.sizes import Sizes
from bench.load.sockets import Socket
from bench.load.tables import SEATS, Table, together

_WARMING_TABLES = 10
_PONG_AFTER_SECONDS = 3
_PING_BATCHES = 500
_SOAK_READINGS = 10


def players_for(sizes: Sizes, measures: list[str]) -> int:
    for_memory = SEATS * (_WARMING_TABLES + math.ceil(sizes.idle_sockets / SEATS))
    for_the_rest = SEATS * max(sizes.crowd, _WARMING_TABLES)
    needs = [for_memory if measure == "memory" else for_the_rest for measure in measures]
    return max(needs) + sizes.visitors


class Crowd:
    def __init__(self, run: Run, site: Site) -> None:
        self._run, self._sizes, self._site = run, run.sizes, site
        self._tables: list[Table] = []
        self._lobby: list[Socket] = []
        self._lobby_tokens = [site.tokens.pop() for _ in range(run.sizes.visitors)]
        self._pings = 0

    async def memory(self) -> None:
        # So that threads, connections and late imports are not put down to the sockets.
        await self._grow_to(_WARMING_TABLES)
        await warm_up(self._tables, self._sizes.warm_moves)
        before = self._resident_kb()
        added = math.ceil(self._sizes.idle_sockets / SEATS)
        async with self._run.profiling("memory", self._site):
            await self._grow_to(_WARMING_TABLES + added)
        after = self._resident_kb()
        self._run.note("memory.mb_before_and_after", [before / 1024, after / 1024])
        self._run.note("kb_per_socket", (after - before) / (SEATS * added))

    async def scale(self) -> None:
        """At one rate in all, so that what a process spends anyway weighs the same on both."""
        sizes, few = self._sizes, math.ceil(self._sizes.crowd / 10)
        rate = sizes.crowd / sizes.move_every

        async def play(tables: list[Table], number: int) -> Sample:
            return (await pace(tables, rate, sizes.scale_seconds, number)).flawless()

        await self._grow_to(sizes.crowd)
        async with self._run.site(SEATS * few, "few") as small:
            both = [await small.open_tables(few), self._tables]
            for tables in both:
                await pace(tables, rate, sizes.scale_seconds, seed=-1)
            async with self._run.profiling("scale", self._site):
                samples = await alternate(self._run, both, play)
        costs = []
        for tables, rounds in zip(both, samples.values(), strict=True):
            key = f"scale.{len(tables)}_tables.cpu_ms_a_move"
            self._run.note_median(key, (sample.cpu_ms_a_move for sample in rounds))
            # Totals, since a median would hide work that comes round only now and then.
            costs.append(sum(s.server_cpu for s in rounds) / sum(len(s.delays) for s in rounds))
        self._run.note("scale.growth_percent", 100 * (costs[1] / costs[0] - 1))

    async def idle(self) -> None:
        await self._grow_to(self._sizes.crowd)
        async with self._run.profiling("idle", self._site):
            silent = await self._cpu_while_waiting()
            async with self._pinging():
                pinged = await self._cpu_while_waiting()
            await self._ask_for_pongs(repeat=True)
            ponged = await self._cpu_while_waiting()
            await self._ask_for_pongs(repeat=False)
        self._run.note("idle.silent_cpu_percent", 100 * silent / self._sizes.idle_seconds)
        self._run.note("idle.pinging_cpu_percent", 100 * pinged / self._sizes.idle_seconds)
        self._run.note("idle.ponging_cpu_percent", 100 * ponged / self._sizes.idle_seconds)
        self._run.note("idle.cpu_ms_a_ping", 1000 * (pinged - silent) / max(self._pings, 1))

    async def soak(self) -> None:
        sizes, note = self._sizes, self._run.note
        await output_of(
            [sys.executable, "-m", "bench.load.idle_games", str(sizes.idle_games)], self._site.env
        )
        await self._grow_to(sizes.crowd)
        self._lobby = await together(map(self._site.visit_lobby, self._lobby_tokens))

        async def watch_memory() -> list[float]:
            readings = []
            for _ in range(_SOAK_READINGS):
                await asyncio.sleep(sizes.soak_seconds / _SOAK_READINGS)
                readings.append(self._resident_kb() / 1024)
            return readings

        await self._ask_for_pongs(repeat=True)
        async with self._run.profiling("soak", self._site), self._pinging():
            watching = asyncio.create_task(watch_memory())
            rate = len(self._tables) / sizes.move_every
            sample = await pace(self._tables, rate, sizes.soak_seconds)
            readings = await watching
        note("soak.failed_moves", len(sample.failures))
        if sample.failures:
            note("soak.first_failure", str(sample.failures[0]))
        note("soak.closed_sockets", sum(not socket.is_open for socket in self._sockets()))
        note("soak.moves_a_second", sample.moves_a_second)
        note("soak.pings_a_second", self._pings / sample.seconds)
        note("soak.p50_ms", sample.delay_ms(50))
        note("crowd_p99_ms", sample.delay_ms(99))
        note("soak.worst_ms", sample.delay_ms(100))
        note("soak.server_cpu_percent", 100 * sample.server_cpu / sample.seconds)
        note("soak.generator_cpu_percent", sample.generator_percent)
        note("soak.memory_mb", readings)
        note("soak.memory_growth_mb", readings[-1] - readings[0])

    async def _grow_to(self, tables: int) -> None:
        self._tables += await self._site.open_tables(tables - len(self._tables))
        await self._site.fall_quiet()

    def _sockets(self) -> list[Socket]:
        return [socket for table in self._tables for socket in table.sockets] + self._lobby

    def _resident_kb(self) -> float:
        return self._site.processes[0].resident_kb()

    async def _cpu_while_waiting(self) -> float:
        before = self._site.cpu_seconds()
        await asyncio.sleep(self._sizes.idle_seconds)
        return self._site.cpu_seconds() - before

    @asynccontextmanager
    async def _pinging(self) -> AsyncIterator[None]:
        async def ping_forever() -> None:
            began, sockets = time.perf_counter(), []
            for tick in count():
                if (batch := tick % _PING_BATCHES) == 0:
                    sockets = self._sockets()
                due = began + tick * self._sizes.ping_every / _PING_BATCHES
                await asyncio.sleep(due - time.perf_counter())
                for socket in sockets[batch::_PING_BATCHES]:
                    socket.send(b'{"type":"ping"}')
                    self._pings += 1

        self._pings = 0
        pinger = asyncio.create_task(ping_forever())
        try:
            yield
        finally:
            pinger.cancel()

    async def _ask_for_pongs(self, *, repeat: bool) -> None:
        """As a page does when it is shown or hidden. Real ones don't all do so at once."""
        sockets = self._sockets()
        for batch in range(_PING_BATCHES):
            await asyncio.sleep(_PONG_AFTER_SECONDS / _PING_BATCHES)
            for socket in sockets[batch::_PING_BATCHES]:
                socket.send(json.dumps({"type": "ping", "repeat": repeat}).encode())
        await asyncio.sleep(1)
