"""Whether a move costs more as its game goes on."""

import asyncio
from itertools import pairwise
from statistics import mean

from bench.load.run import Run
from bench.load.site import Site
from bench.load.tables import SEATS


async def length(run: Run) -> None:
    async with run.site(SEATS * (run.sizes.games + 1)) as site:
        await cpu_ms_of_each_move(site)  # to warm up
        async with run.profiling("length", site):
            games = [await cpu_ms_of_each_move(site) for _ in range(run.sizes.games)]
    first = [mean(game[: len(game) // 10]) for game in games]
    # The ending is counted apart, since it also writes the results, ratings and totals.
    last = [mean(game[-(len(game) // 10) - 1 : -1]) for game in games]
    run.note_median("length.moves", map(len, games))
    run.note_median("length.first_tenth.cpu_ms_a_move", first)
    run.note_median("length.last_tenth.cpu_ms_a_move", last)
    run.note_median("length.ending_move.cpu_ms", (game[-1] for game in games))
    growth = (100 * (late / early - 1) for early, late in zip(first, last, strict=True))
    run.note_median("length.growth_percent", growth)


async def cpu_ms_of_each_move(site: Site) -> list[float]:
    """Plays one whole game."""
    (table,) = await site.open_tables(1)
    await site.fall_quiet()
    readings = []
    while move := table.next_move():
        readings.append(site.cpu_seconds())
        await table.change(*move)
    # For whatever the ending does after it is shown.
    await asyncio.sleep(0.05)
    readings.append(site.cpu_seconds())
    table.leave()
    return [1000 * (after - before) for before, after in pairwise(readings)]
