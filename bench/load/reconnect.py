"""Thousands of sockets coming back at once, as they do when a network returns."""

from contextlib import AsyncExitStack, suppress

from bench.load.comparisons import alternate, compare, report
from bench.load.driving import Sample, sampling
from bench.load.processes import ROOT
from bench.load.run import Run
from bench.load.site import Site, running_site
from bench.load.sockets import Failure, Socket
from bench.load.tables import SEATS, Table, together


async def reconnect(run: Run) -> None:
    sizes, lobbies = run.sizes, dict[Site, list[Socket]]()
    checkouts = {"site": ROOT} | ({"other": run.against} if run.against else {})
    players = SEATS * sizes.reconnect_tables + sizes.visitors

    async def fill_lobby(site: Site) -> None:
        lobbies[site] = await together(map(site.visit_lobby, site.tokens[: sizes.visitors]))

    async def play(tables: list[Table], _: int) -> Sample:
        site = tables[0].subject
        assert isinstance(site, Site)
        for table in tables:
            table.leave()
        for socket in lobbies[site]:
            socket.drop()
        async with sampling(site) as sample:
            await together([fill_lobby(site), *(_come_back(table, sample) for table in tables)])
        await site.fall_quiet()
        return sample

    async with AsyncExitStack() as stack:
        starts = (
            running_site(name, run.http, run.postgres, players, checkout=checkout)
            for name, checkout in checkouts.items()
        )
        sites = await together(map(stack.enter_async_context, starts))
        tables = await together(site.open_tables(sizes.reconnect_tables) for site in sites)
        await together(map(fill_lobby, sites))
        async with run.profiling("reconnect", sites[0]):
            samples = await alternate(run, tables, play, most_rounds=3)
    figures = {"seconds_until_half_play": _half_playing, "seconds_until_all_play": _all_playing}
    report(run, "reconnect", samples, figures)
    compare(run, "reconnect_vs_other", samples, "site", "other", _all_playing)


async def _come_back(table: Table, sample: Sample) -> None:
    while True:
        with suppress(Failure):
            await table.connect()
            sample.add(sample.began, (await table.play())[1])
            return
        table.leave()


def _half_playing(sample: Sample) -> float:
    return sample.delay_ms(50) / 1000


def _all_playing(sample: Sample) -> float:
    return sample.seconds
