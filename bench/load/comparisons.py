"""The measures in which servers take turns at the same work."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial

from bench.load.ceiling import Ceiling, running_ceiling
from bench.load.driving import Sample, one_by_one, pace, saturate, warm_up
from bench.load.peer import install_peer, running_peer
from bench.load.run import Run
from bench.load.site import Site, running_site
from bench.load.tables import SEATS, Subject, Table, together

# Plays the round with this number at one subject's tables.
Round = Callable[[list[Table], int], Awaitable[Sample]]
Samples = dict[str, list[Sample]]
Figure = Callable[[Sample], float]

_STATES_FOR_CEILING = 20


class Contest:
    """The site and its references. Their measures share them, as they are slow to start."""

    def __init__(self, run: Run, site: Site, references: list[Subject]) -> None:
        self._run, self._site, self._subjects = run, site, [site, *references]
        self._tables: list[list[Table]] = []

    async def throughput(self) -> None:
        self._set_against("peer", "peer_in_memory")
        tables = await self._warm_tables()
        async with self._run.profiling("throughput", self._site):
            samples = await _saturated(self._run, "throughput", tables)
        compare(self._run, "throughput_vs_peer", samples, "site", "peer", speed)
        compare(self._run, "throughput_vs_peer_in_memory", samples, "site", "peer_in_memory", speed)
        compare(self._run, "throughput.vs_other", samples, "site", "other", speed)

    async def latency(self) -> None:
        self._set_against("peer")
        tables = await self._warm_tables()
        async with self._run.profiling("latency", self._site):
            samples = await _paced(self._run, "latency", tables)
        compare(self._run, "p99_vs_peer", samples, "site", "peer", _p99)
        compare(self._run, "latency.p99_vs_other", samples, "site", "other", _p99)

    async def fanout(self) -> None:
        run = self._run
        self._set_against("ceiling")
        tables = [await subject.open_tables(1) for subject in self._subjects]
        for (table,) in tables:
            table.watchers = run.sizes.watchers
            await table.connect()
            await one_by_one(table, 3)
        async with run.profiling("fanout", self._site):
            samples = await alternate(
                run, tables, lambda tables, _: one_by_one(tables[0], run.sizes.fanout_moves)
            )
        figures: dict[str, Figure] = {
            "ms": _p50,
            "cpu_ms_a_move": cpu,
            "generator_cpu_ms_a_move": lambda s: 1000 * s.generator_cpu / len(s.delays),
        }
        report(run, "fanout", samples, figures)
        compare(run, "fanout_vs_ceiling", samples, "site", "ceiling", _p50)
        compare(run, "fanout.vs_other", samples, "site", "other", _p50)

    async def _warm_tables(self) -> list[list[Table]]:
        self._tables = self._tables or await _warmed(self._run, self._subjects)
        return self._tables

    def _set_against(self, *rivals: str) -> None:
        for reference in self._subjects[1:]:
            reference.minor = reference.name not in (*rivals, "other")


async def setups(run: Run) -> None:
    players = SEATS * run.sizes.tables
    async with (
        run.site(players, "one_process") as one,
        running_site("two_processes", run.http, run.postgres, players, processes=2) as two,
        running_site("routed", run.http, run.postgres, players, processes=2) as routed,
        running_site("sqlite", run.http, None, players) as sqlite,
    ):
        routed.routes_by_table = True
        two.minor = routed.minor = sqlite.minor = one.minor = True  # no key depends on them
        tables = await _warmed(run, [one, two, routed, sqlite])
        await _paced(run, "setups.latency", tables)
        async with run.profiling("setups", sqlite):
            samples = await _saturated(run, "setups.throughput", tables)
    compare(run, "setups.two_processes_vs_one", samples, two.name, one.name, speed)
    compare(run, "setups.routed_vs_one", samples, routed.name, one.name, speed)
    compare(run, "setups.cpu_routed_vs_spread", samples, routed.name, two.name, cpu)


async def alternate(
    run: Run, tables: list[list[Table]], play: Round, most_rounds: int = 1000
) -> Samples:
    """The order turns round each time, so that a machine's drift favours nobody."""
    samples: Samples = {own[0].subject.name: [] for own in tables}
    for number in range(min(run.sizes.rounds, most_rounds)):
        playing = [own for own in tables if not (own[0].subject.minor and number % 2)]
        for own in playing[:: -1 if number % 2 else 1]:
            samples[own[0].subject.name].append(await play(own, number))
    return samples


@asynccontextmanager
async def running_contest(run: Run) -> AsyncIterator[Contest]:
    players = SEATS * (run.sizes.tables + 2)
    servers: list[AbstractAsyncContextManager[Subject]] = [run.site(players)]
    if run.against:
        servers.append(running_site("other", run.http, run.postgres, players, checkout=run.against))
    if not run.alone:
        await install_peer()
        servers += [
            running_peer("peer", run.http, run.postgres),
            running_peer("peer_in_memory", run.http, None),
            running_ceiling("ceiling", run.http),
        ]
    async with AsyncExitStack() as stack:
        site, *references = await together(map(stack.enter_async_context, servers))
        assert isinstance(site, Site)
        for reference in references:
            if isinstance(reference, Ceiling):
                await reference.learn(await _real_states(site))
        yield Contest(run, site, references)


async def _real_states(site: Site) -> list[bytes]:
    (table,) = await site.open_tables(1)
    states = []
    for _ in range(_STATES_FOR_CEILING):
        await table.play()
        states.append(table.state)
    table.leave()
    return states


async def _warmed(run: Run, subjects: list[Subject]) -> list[list[Table]]:
    """Each subject's tables."""

    async def prepare(subject: Subject) -> list[Table]:
        tables = await subject.open_tables(run.sizes.tables)
        await warm_up(tables, run.sizes.warm_moves)
        return tables

    return await together(map(prepare, subjects))


async def _saturated(run: Run, measure: str, tables: list[list[Table]]) -> Samples:
    database_ms = {}

    async def play(own: list[Table], _: int) -> Sample:
        before = run.postgres.process.family_cpu_seconds()
        sample = await saturate(own, run.sizes.throughput_seconds)
        spent = run.postgres.process.family_cpu_seconds() - before
        database_ms[sample.began] = 1000 * spent / len(sample.delays)
        return sample

    samples = await alternate(run, tables, play)
    figures: dict[str, Figure] = {
        "moves_a_second": speed,
        "cpu_ms_a_move": cpu,
        "postgres_cpu_ms_a_move": lambda sample: database_ms[sample.began],
        "generator_cpu_percent": _generator,
    }
    report(run, measure, samples, figures)
    return samples


async def _paced(run: Run, measure: str, tables: list[list[Table]]) -> Samples:
    async def play(own: list[Table], number: int) -> Sample:
        return (await pace(own, run.sizes.rate, run.sizes.latency_seconds, number)).flawless()

    samples = await alternate(run, tables, play)
    report(
        run, measure, samples, {"p50_ms": _p50, "p99_ms": _p99, "generator_cpu_percent": _generator}
    )
    return samples


def report(run: Run, measure: str, samples: Samples, figures: Mapping[str, Figure]) -> None:
    for unit, figure in figures.items():
        for name, rounds in samples.items():
            run.note_median(f"{measure}.{name}.{unit}", map(figure, rounds))


def compare(run: Run, key: str, samples: Samples, ours: str, theirs: str, figure: Figure) -> None:
    if theirs in samples:
        pairs = zip(samples[ours], samples[theirs], strict=True)
        run.note_key(key, (figure(a) / figure(b) for a, b in pairs))


def speed(sample: Sample) -> float:
    return sample.moves_a_second


def cpu(sample: Sample) -> float:
    return sample.cpu_ms_a_move


def _generator(sample: Sample) -> float:
    return sample.generator_percent


_p50 = partial(Sample.delay_ms, percentile=50)
_p99 = partial(Sample.delay_ms, percentile=99)
