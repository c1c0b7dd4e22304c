"""The figures in docs/accounts.md: `python -m bench.pages [--postgres]`.

Times the lobby, a profile and the leaderboard in a scratch database, as its history grows.
"""

import argparse
import os
import tempfile
import time
from contextlib import ExitStack
from statistics import median

import django
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from farkelsite.schema import migrate
from tests.support.services import Postgres

PAGES = {"lobby": "/", "profile": "/players/Ada", "leaderboard": "/leaderboard"}
REQUESTS = 100


def measure(client: Client, path: str) -> tuple[int, float, float]:
    """The page's queries, and its median wall and process times in milliseconds."""
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    count, wall, cpu = len(queries), [], []
    for _ in range(REQUESTS):
        began = time.perf_counter(), time.process_time()
        client.get(path)
        wall.append(time.perf_counter() - began[0])
        cpu.append(time.process_time() - began[1])
    return count, median(wall) * 1000, median(cpu) * 1000


def run(sizes: list[int]) -> None:
    from bench.history import History  # its models need Django set up

    migrate()
    history, client = History(), Client(SERVER_NAME="localhost")
    client.force_login(history.regulars[1])
    first: dict[str, tuple[float, float]] = {}
    for size in sorted(sizes):
        history.grow_to(size)
        if connection.vendor == "postgresql":
            connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have by now
        print(f"{size:,} games on {connection.vendor}, load average {os.getloadavg()[0]:.1f}")
        for name, path in PAGES.items():
            queries, wall, cpu = measure(client, path)
            first_wall, first_cpu = first.setdefault(name, (wall, cpu))
            print(
                f"  {name:12} {queries:2} queries   wall {wall:6.1f} ms ×{wall / first_wall:.2f}"
                f"   CPU {cpu:6.1f} ms ×{cpu / first_cpu:.2f}",
                flush=True,
            )
    connection.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="start one, and use it")
    parser.add_argument("--games", type=int, nargs="+", default=[10_000, 100_000])
    options = parser.parse_args()
    with ExitStack() as stack:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="farkelsite.settings",
            FARKEL_DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()),
            DATABASE_URL=stack.enter_context(Postgres()).url() if options.postgres else "",
            REDIS_URL="",
        )
        django.setup()
        run(options.games)


if __name__ == "__main__":
    main()
