"""What the measures of one run share: its sizes, its PostgreSQL and its report."""

import asyncio
import os
import signal
import subprocess
from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

import httpx

from bench.load.postgres import Postgres
from bench.load.processes import ROOT, program
from bench.load.site import Site, running_site
from bench.load.sizes import Sizes
from bench.load.sockets import Failure


@dataclass
class Run:
    sizes: Sizes
    http: httpx.AsyncClient
    postgres: Postgres
    # Whether to leave out the references.
    alone: bool = False
    profile_folder: Path | None = None
    # Another checkout, to run beside this one.
    against: Path | None = None
    figures: dict[str, Any] = field(default_factory=dict)

    def site(self, players: int, name: str = "site") -> AbstractAsyncContextManager[Site]:
        return running_site(name, self.http, self.postgres, players)

    def note(self, key: str, value: float | str | list[Any] | None) -> None:
        self.figures[key] = _rounded(value)
        print(f"  {key:<55} {self.figures[key]}", flush=True)

    def note_median(self, key: str, values: Iterable[float]) -> float:
        ordered = sorted(values)
        middle, low, high = map(_rounded, (median(ordered), ordered[0], ordered[-1]))
        self.figures[key] = {"median": middle, "low": low, "high": high, "of": len(ordered)}
        print(f"  {key:<55} {middle}  ({low} to {high}, of {len(ordered)})", flush=True)
        return median(ordered)

    def note_key(self, key: str, rounds: Iterable[float]) -> None:
        self.note(key, self.note_median(f"{key}.rounds", rounds))

    @asynccontextmanager
    async def profiling(self, measure: str, site: Site) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            if self.profile_folder:
                path = self.profile_folder / f"{measure}.txt"
                await stack.enter_async_context(_py_spy(site.processes[0].pid, path))
            yield


def _rounded(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_rounded, value))
    return float(f"{value:.4g}") if isinstance(value, float) else value


@asynccontextmanager
async def _py_spy(pid: int, path: Path) -> AsyncIterator[None]:
    """Writes folded stacks, which grep, speedscope and flamegraph.pl all read."""
    command = [program(str(ROOT / ".tools/bin/uv"), "uv"), "tool", "run", "--quiet", "py-spy"]
    command += ["record", "--pid", str(pid), "--output", str(path), "--format", "raw"]
    # Without --gil, a thread that waits for the database can pass for a busy one.
    command += ["--gil", "--function", "--nonblocking", "--rate", "100"]
    spy = await asyncio.create_subprocess_exec(
        *command, stdout=subprocess.PIPE, start_new_session=True
    )
    try:
        if not (spy.stdout and await spy.stdout.readline()):
            raise Failure("py-spy did not start. It needs the right to trace other processes.")
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(spy.pid, signal.SIGINT)
        await spy.communicate()
    print(f"  The profile is in {path}")
