"""The figures in docs/performance.md: `python -m bench.pages [--postgres]`.

Times the lobby, a profile, the leaderboard, the daily list and a tournament at several sizes. Then
times the home page as its player's games over days grow in number, and then other people's.
"""

import argparse
import os
import tempfile
import time
from contextlib import ExitStack
from statistics import median

import django
from django.conf import settings
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.test import Client
from django.test.utils import CaptureQueriesContext

from farkelsite.ops.database import migrate
from tests.support.services import Postgres

PAGES = ("/", "/players/Ada", "/leaderboard")
REQUESTS = 100
OWN_GAMES_OVER_DAYS = (2, 50)


def frozen_copy(name: str) -> BaseDatabaseWrapper:
    """A connection to a copy of the database as it is now."""
    copy = connection.copy(name)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have by now
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
        del copy.settings_dict["OPTIONS"]["pool"]
        copy.cursor().execute(f"CREATE DATABASE {name} TEMPLATE postgres")
        copy.close()
        copy.settings_dict["NAME"] = name
    else:
        copy.settings_dict["NAME"] = settings.DATA_DIR / name
        connection.cursor().execute("VACUUM INTO %s", [str(copy.settings_dict["NAME"])])
    return copy


def compare(client: Client, path: str, copies: dict[int, BaseDatabaseWrapper], of: str) -> None:
    """The sizes take turns, so that whatever else the machine is doing slows them alike."""
    times: dict[int, list[float]] = {size: [] for size in copies}
    original = connections["default"]
    for _ in range(REQUESTS):
        for size, copy in copies.items():
            connections["default"] = copy
            began = time.perf_counter()
            assert client.get(path).status_code == 200
            times[size].append((time.perf_counter() - began) * 1000)
    for size, copy in copies.items():
        connections["default"] = copy
        with CaptureQueriesContext(copy) as queries:
            client.get(path)
        took = median(times[size])
        ratio = took / median(times[min(copies)])
        print(f"{path:22} {size:9,} {of:20} {len(queries):3} queries {took:7.1f} ms  ×{ratio:.2f}")
    connections["default"] = original


def run(sizes: list[int], idle: int) -> None:
    from bench.history import History  # its models need Django set up

    migrate()
    history, client, copies = History(), Client(SERVER_NAME="localhost"), {}
    client.force_login(history.regulars[1])
    for size in sorted(set(sizes)):
        history.grow_to(size)
        copies[size] = frozen_copy(f"games_{size}")
    print(f"{connection.vendor}, load average {os.getloadavg()[0]:.1f}")
    for path in (*PAGES, f"/daily/{history.today}", f"/tournaments/{history.tournament}"):
        compare(client, path, copies, "games")

    few, many = OWN_GAMES_OVER_DAYS
    history.start_games_over_days(history.regulars[1], few)
    own = {few: frozen_copy("own_few")}
    history.start_games_over_days(history.regulars[1], many - few)
    own[many] = frozen_copy("own_many")
    compare(client, "/", own, "own games over days")
    history.add_idle_games(idle)
    compare(client, "/", {0: own[many], idle: frozen_copy("idle")}, "others' over days")
    connection.close()


def _scratch_postgres(stack: ExitStack) -> str:
    return str(stack.enter_context(Postgres()).url())  # type: ignore[no-untyped-call]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="start one, and use it")
    parser.add_argument("--games", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--idle", type=int, default=50_000, help="others' games over days")
    options = parser.parse_args()
    with ExitStack() as stack:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="farkelsite.settings",
            FARKEL_DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()),
            DATABASE_URL=_scratch_postgres(stack) if options.postgres else "",
            REDIS_URL="",
        )
        django.setup()
        run(options.games, options.idle)


if __name__ == "__main__":
    main()
