"""Whether a move costs more as its game goes on, and what the last one costs."""

import asyncio
from itertools import pairwise
from statistics import mean

import psycopg

from bench.load.run import Run
from bench.load.site import Site
from bench.load.tables import SEATS

# The ending still writes its job and wakes the lane, but the job is not due.
_HOLD_JOBS = """
    CREATE FUNCTION put_off() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN NEW.run_at = NEW.run_at + interval '1 day'; RETURN NEW; END $$;
    CREATE TRIGGER hold_jobs BEFORE INSERT ON games_job FOR EACH ROW EXECUTE FUNCTION put_off()
"""


async def length(run: Run) -> None:
    async with run.site(SEATS * (run.sizes.games + 1)) as site:
        with psycopg.connect(site.env["DATABASE_URL"]) as database:
            database.execute(_HOLD_JOBS)
        await cpu_ms_of_each_move(site)  # to warm up
        async with run.profiling("length", site):
            games = [await cpu_ms_of_each_move(site) for _ in range(run.sizes.games)]
    first = [mean(game[: len(game) // 10]) for game in games]
    last = [mean(game[-(len(game) // 10) - 1 : -1]) for game in games]
    run.note_median("length.moves", map(len, games))
    run.note_median("length.first_tenth.cpu_ms_a_move", first)
    run.note_median("length.last_tenth.cpu_ms_a_move", last)
    run.note_median("length.ending_move.cpu_ms", (game[-1] for game in games))
    growth = (100 * (late / early - 1) for early, late in zip(first, last, strict=True))
    run.note_median("length.growth_percent", growth)
    run.note_key("ending_vs_ordinary_move", (game[-1] / mean(game[:-1]) for game in games))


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
