"""The command line of `scripts/bench`."""

import argparse
import asyncio
import gc
import json
import math
import os
import platform
import resource
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import httpx

from bench.load.bots import bots
from bench.load.comparisons import running_contest, setups
from bench.load.crowd import Crowd, players_for
from bench.load.game_length import length
from bench.load.page_visit import find_chromium, page
from bench.load.postgres import running_postgres
from bench.load.reconnect import reconnect
from bench.load.run import Run
from bench.load.sizes import BRIEF, Sizes
from bench.load.sockets import Failure
from bench.load.solving import solve
from bench.load.tables import PATIENCE_SECONDS

# Latency comes first, while the peer's games are short and so at their quickest.
OF_THE_CONTEST = ["latency", "throughput", "fanout"]
# Each of these starts servers of its own.
APART = {job.__name__: job for job in (setups, bots, length, page, solve, reconnect)}
OF_THE_CROWD = ["memory", "scale", "idle", "soak"]
MEASURES = [*OF_THE_CONTEST, *APART, *OF_THE_CROWD]
QUICK = [*OF_THE_CONTEST, "memory"]
KEYS = [
    "throughput_vs_peer",
    "throughput_vs_peer_in_memory",
    "p99_vs_peer",
    "fanout_vs_ceiling",
    "kb_per_socket",
    "steady_bots_vs_people",
    "expert_bots_vs_people",
    "expert_bots_two_processes_vs_one",
    "ending_vs_ordinary_move",
    "first_visit_seconds",
    "second_visit_seconds",
    "solve_vs_other",
    "reconnect_vs_other",
    "crowd_p99_ms",
]


def main() -> None:
    options = _parser().parse_args()
    if sys.platform != "linux":
        sys.exit("The benchmark needs Linux, to read each process's CPU time and memory.")
    given = {size.name: getattr(options, size.name) for size in fields(Sizes)}
    sizes = replace(BRIEF if options.brief else Sizes(), **{k: v for k, v in given.items() if v})
    measures = [
        m for m in MEASURES if m in (options.only or (QUICK if options.quick else MEASURES))
    ]
    if options.profile:
        options.profile.mkdir(parents=True, exist_ok=True)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # A collection here would be counted as a server's delay.
    gc.disable()

    machine = {
        "cores": len(os.sched_getaffinity(0)),
        "load_before": round(os.getloadavg()[0], 2),
        "python": platform.python_version(),
    }
    print(", ".join(f"{name}: {value}" for name, value in machine.items()), flush=True)
    try:
        if "page" in measures:
            find_chromium()  # now, and not ten minutes in
        figures = asyncio.run(_measure(measures, sizes, options))
    except Failure as failure:
        sys.exit(str(failure))
    except TimeoutError:
        sys.exit("The run took too long, and was stopped. --limit gives it more time.")
    except (KeyboardInterrupt, asyncio.CancelledError):
        sys.exit("Stopped.")
    keys = {key: figures.pop(key) for key in KEYS if key in figures}
    if options.json:
        print(json.dumps(keys | {"figures": figures, "sizes": asdict(sizes), "machine": machine}))
    else:
        print("".join(f"\n{key:<34}{value}" for key, value in keys.items()))


async def _measure(
    measures: list[str], sizes: Sizes, options: argparse.Namespace
) -> dict[str, Any]:
    if task := asyncio.current_task():
        for ending in (signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(ending, task.cancel)
    limit = options.limit or 300 + 300 * len(measures) + sizes.soak_seconds * ("soak" in measures)
    fresh_connections = httpx.Limits(max_keepalive_connections=0)
    async with (
        asyncio.timeout(limit),
        httpx.AsyncClient(
            trust_env=False, timeout=PATIENCE_SECONDS, limits=fresh_connections
        ) as http,
        running_postgres() as postgres,
    ):
        run = Run(sizes, http, postgres, options.alone, options.profile, options.against)
        if wanted := [measure for measure in measures if measure in OF_THE_CONTEST]:
            async with running_contest(run) as contest:
                for measure in wanted:
                    await _timed(run, measure, getattr(contest, measure)())
        for measure in (measure for measure in measures if measure in APART):
            await _timed(run, measure, APART[measure](run))
        if wanted := [measure for measure in measures if measure in OF_THE_CROWD]:
            async with run.site(players_for(sizes, wanted)) as site:
                crowd = Crowd(run, site)
                for measure in wanted:
                    await _timed(run, measure, getattr(crowd, measure)())
        return run.figures


async def _timed(run: Run, measure: str, work: Awaitable[None]) -> None:
    print(measure, flush=True)
    began = time.monotonic()
    await work
    run.note(f"{measure}.took_seconds", round(time.monotonic() - began))
    gc.collect()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description="Measure the site under load. See bench/README.md."
    )
    add = parser.add_argument
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--quick", action="store_true", help=f"only {', '.join(QUICK)}")
    which.add_argument(
        "--only", nargs="+", choices=MEASURES, metavar="MEASURE", help=", ".join(MEASURES)
    )
    add("--json", action="store_true", help="end with all figures as one line of JSON")
    add("--brief", action="store_true", help="smaller sizes, for tuning")
    add("--alone", action="store_true", help="leave out boardgame.io and bare Daphne")
    add("--against", type=_checkout, metavar="CHECKOUT", help="another version, to run beside")
    add("--profile", type=Path, metavar="FOLDER", help="profile the site with py-spy")
    add("--limit", type=_positive(float), metavar="SECONDS", help="when to give up")
    group = parser.add_argument_group("sizes")
    for size in fields(Sizes):
        brief = getattr(BRIEF, size.name)
        group.add_argument(
            "--" + size.name.replace("_", "-"),
            type=_positive(int if size.type is int else float),
            metavar="N",
            help=f"{size.metadata['help']} ({size.default:g}; brief: {brief:g})",
        )
    return parser


def _checkout(text: str) -> Path:
    if not (Path(text) / ".venv/bin/python").exists():
        raise argparse.ArgumentTypeError("must be a checkout in which scripts/setup has been run")
    return Path(text).resolve()


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) < math.inf:
            raise argparse.ArgumentTypeError("must be above 0")
        return value

    return number


if __name__ == "__main__":
    main()
