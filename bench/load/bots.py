"""Bots' moves a second against people's, with no pauses."""

import json
import time
from contextlib import AsyncExitStack

from bench.load.comparisons import alternate, compare, cpu, report, speed
from bench.load.driving import Sample, sampling, saturate, warm_up
from bench.load.run import Run
from bench.load.site import Site, SiteTable, command, running_site
from bench.load.tables import SEATS, Table, together

# For each subject: the level, the bots at a table, and the processes.
_WITH_BOTS = {
    "steady": ("steady", 7, 1),
    "expert": ("expert", 1, 1),
    "three_experts": ("expert", 3, 1),
    "three_experts_two_processes": ("expert", 3, 2),
}


class BotsTable(SiteTable):
    """One person, in seat 0, and bots."""

    people = 1

    def __init__(self, site: Site, level: str, bots: int) -> None:
        super().__init__(site)
        self._level, self._bots = level, bots

    async def _create(self) -> None:
        setup = {"max_seats": self._bots + 1}
        self.code = (await self.subject.post("/api/tables", setup, self._tokens[0]))["code"]

    async def _start(self) -> None:
        for _ in range(self._bots):
            await self.change(0, command({"type": "add_bot", "level": self._level}))
        await self.change(0, command({"type": "start"}))
        await self._follow_bots(Sample())

    async def lap(self, sample: Sample) -> None:
        """One move of the person's, and all that follow from bots. Only the bots' are counted."""
        await self.play()
        await self._follow_bots(sample)

    async def _follow_bots(self, sample: Sample) -> None:
        while (turn := json.loads(self.state)["table"]["turn"]) and turn["seat"]:
            version, since = self.version, time.perf_counter()
            shown = await self.next_state(b"a bot's move")
            for _ in range(self.version - version):
                sample.add(since, shown)


async def bots(run: Run) -> None:
    count, sites = run.sizes.bot_tables, {}
    async with AsyncExitStack() as stack:
        people = await stack.enter_async_context(run.site(SEATS * count, "people"))
        tables = [await people.open_tables(count)]
        await warm_up(tables[0], run.sizes.warm_moves)
        for name, (level, number, processes) in _WITH_BOTS.items():
            started = running_site(name, run.http, run.postgres, count, processes, FARKEL_PACE="0")
            site = sites[name] = await stack.enter_async_context(started)
            site.routes_by_table = True
            own = [BotsTable(site, level, number) for _ in range(count)]
            tables.append([*own])
            await together((table.begin() for table in own), at_once=32)
            await _laps(own, run.sizes.throughput_seconds)

        async def play(own: list[Table], _: int) -> Sample:
            with_bots = [table for table in own if isinstance(table, BotsTable)]
            seconds = run.sizes.throughput_seconds
            return await (_laps(with_bots, seconds) if with_bots else saturate(own, seconds))

        async with run.profiling("bots", sites["steady"]):
            samples = await alternate(run, tables, play)
    report(run, "bots", samples, {"moves_a_second": speed, "cpu_ms_a_move": cpu})
    compare(run, "steady_bots_vs_people", samples, "steady", "people", speed)
    compare(run, "expert_bots_vs_people", samples, "expert", "people", speed)
    two, one = "three_experts_two_processes", "three_experts"
    compare(run, "expert_bots_two_processes_vs_one", samples, two, one, speed)


async def _laps(tables: list[BotsTable], seconds: float) -> Sample:
    """Every table ends on its person's turn, so that no bot moves in another subject's round."""

    async def play(table: BotsTable) -> None:
        while time.perf_counter() < sample.began + seconds:
            await table.lap(sample)

    async with sampling(tables[0].subject) as sample:
        await together(map(play, tables))
    return sample
