"""What a rush of visitors does to a game, and to a process's memory: see bench/README.md."""

import argparse
import asyncio
import json
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import mean, median
from urllib.parse import urlencode

import httpx

from bench.load.driving import Sample, warm_up
from bench.load.postgres import running_postgres
from bench.load.processes import ROOT, output_of
from bench.load.site import Site, SiteTable, running_site
from bench.load.sockets import LOOPBACK
from bench.load.tables import Json

_CSRF = "a" * 32
_PASSWORD = "six ivory dice"
_MOVE_EVERY_SECONDS = 0.05
_LONG_GAME_EVENTS = 9000
_ADD_CHAT = """
import uuid
from django.utils import timezone
ada, table = Player.objects.get(username="Ada"), Table.objects.first()
said = dict(table=table, player=ada, text="Six dice! " * 5, created_at=timezone.now())
ChatMessage.objects.bulk_create(ChatMessage(command_key=uuid.uuid4(), **said) for _ in range(5000))
"""


async def ask(site: Site, path: str, body: str = "", session: str = "") -> bytes:
    """The whole reply. A proper client would be slow enough to delay the moves itself."""
    reader, writer = await asyncio.open_connection(LOOPBACK, site.processes[0].port)
    kind = "json" if body.startswith("{") else "x-www-form-urlencoded"
    writer.write(
        f"{'POST' if body else 'GET'} {path} HTTP/1.0\r\nHost: {LOOPBACK}\r\n"
        f"Accept-Encoding: {'identity' if body else 'gzip'}\r\nX-CSRFToken: {_CSRF}\r\n"
        f"Cookie: csrftoken={_CSRF}; sessionid={session}\r\nContent-Type: application/{kind}\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    try:
        return await reader.read()
    finally:
        writer.close()


def process_status(site: Site, name: str) -> int:
    text = Path(f"/proc/{site.processes[0].pid}/status").read_text()
    return int(text.partition(f"\n{name}:")[2].split()[0])


class Game:
    """One table that goes on playing, whatever else is asked of the site."""

    def __init__(self, site: Site) -> None:
        self.site, self.table = site, SiteTable(site)

    async def begin(self) -> "Game":
        await self.table.begin()
        await warm_up([self.table], 20)
        await self.during("nothing", [asyncio.sleep(3, b"")])
        return self

    async def during(self, label: str, requests: Iterable[Awaitable[bytes]]) -> None:
        sample, threads, took = Sample(), 0, dict[str, float]()

        async def status_of(request: Awaitable[bytes]) -> str:
            status = (await request)[9:12].decode() or "none"
            took[status] = time.perf_counter() - sample.began
            return status

        rush = asyncio.gather(*map(status_of, requests))
        while not rush.done():
            await asyncio.sleep(_MOVE_EVERY_SECONDS)
            sample.add(*await self.table.play())
            threads = max(threads, process_status(self.site, "Threads"))
        replies = [f"{n} × {s} in {took[s]:.1f} s" for s, n in Counter(rush.result()).items()]
        print(
            f"{label:22} {len(sample.delays):4} moves: median {sample.delay_ms(50):6.1f} ms,",
            f"worst {sample.delay_ms(100):5.0f} ms.",
            f"Peak {process_status(self.site, 'VmHWM') // 1024} MB, {threads} threads.",
            ", ".join(replies),
            flush=True,
        )


def sign_up(site: Site, name: str) -> Awaitable[bytes]:
    fields = {"username": name, "password1": _PASSWORD, "password2": _PASSWORD}
    return ask(site, "/accounts/signup", urlencode(fields))


async def passwords(site: Site, people: int) -> None:
    game, names = await Game(site).begin(), [f"Pupil {number}" for number in range(people)]
    await game.during(f"{people} sign up", (sign_up(site, name) for name in names))
    forms = (urlencode({"username": name, "password": _PASSWORD}) for name in names)
    await game.during(f"{people} log in", (ask(site, "/accounts/login", form) for form in forms))


async def pages(site: Site, people: int) -> None:
    game = await Game(site).begin()
    path = f"/t/{game.table.code}"
    await game.during(f"{people} open a table", (ask(site, path) for _ in range(people)))


class EndlessTable(SiteTable):
    def next_move(self) -> tuple[int, bytes] | None:
        move = super().next_move()
        return move and (move[0], move[1].replace(b'"bank"', b'"roll"'))


async def downloads(site: Site, people: int) -> None:
    long = EndlessTable(site)
    await long.begin()
    while json.loads(long.state)["table"]["event_count"] < _LONG_GAME_EVENTS:
        await long.play()
    for seat in range(3):
        await long.change(seat, b'{"type":"resign","id":"bye"}')
    [session] = re.findall(r"sessionid=(\w+)", (await sign_up(site, "Ada")).decode())
    await output_of([sys.executable, "manage.py", "shell", "-c", _ADD_CHAT], site.env)
    table = f"/t/{long.code}"
    while b" 202 " in (await ask(site, f"{table}/review/analysis"))[:13]:  # noqa: ASYNC110
        await asyncio.sleep(1)
    game = await Game(site).begin()
    for label, path in {
        "record": f"/api/tables/{long.code}/record",
        "record.json": f"{table}/record.json",
        "scores.csv": f"{table}/scores.csv",
        "table page": table,
        "review page": f"{table}/review",
        "analysis": f"{table}/review/analysis",
        "my data": "/accounts/data",
    }.items():
        requests = (ask(site, path, session=session) for _ in range(people))
        await game.during(f"{people} × {label}", requests)


def house_rules(number: int) -> Json:
    """No two score alike, and none has a solved table."""
    target, penalty = (10_000, 5000, 20_000)[number % 3], 500 * (number % 2)
    return {"three_pairs": 800 + 50 * number, "target": target, "farkel_penalty": penalty}


async def rules(site: Site, most: int) -> None:
    """The expert bot's own decision, in positions that it has not seen."""
    chance = random.Random(0)

    async def think(number: int) -> float:
        chosen = house_rules(number)
        scores = [chance.randrange(0, chosen["target"], 50) for _ in range(3)]
        body = json.dumps({"rules": chosen, "scores": scores, "dice": [1, 1, 1, 5, 5, 2]})
        before = site.cpu_seconds()
        assert b" 200 " in (await ask(site, "/api/advice", body))[:13]
        return 1000 * (site.cpu_seconds() - before)

    for sets in (1, most // 2 + 1, most):
        for number in range(sets):
            await think(number)
        took = [await think(number % sets) for number in range(150)]
        print(
            f"{sets:3} rule sets: CPU a decision, median {median(took):.1f} ms,",
            f"mean {mean(took):.1f} ms. Peak {process_status(site, 'VmHWM') // 1024} MB.",
            flush=True,
        )


RUSHES: dict[str, tuple[Callable[[Site, int], Awaitable[None]], int]] = {
    "passwords": (passwords, 40),
    "pages": (pages, 300),
    "downloads": (downloads, 20),
    "rules": (rules, 30),
}


async def main(options: argparse.Namespace) -> None:
    run, size = RUSHES[options.rush]
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(httpx.AsyncClient(trust_env=False))
        postgres = await stack.enter_async_context(running_postgres()) if options.postgres else None
        # One client that asks without a pause would use up its address's share of advice.
        limits = "off" if run is rules else "on"
        site = running_site(
            "site", http, postgres, 8, checkout=options.checkout, FARKEL_RATE_LIMITS=limits
        )
        await run(await stack.enter_async_context(site), options.size or size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rush", choices=RUSHES)
    parser.add_argument("--size", type=int, help="how many people, or rule sets")
    parser.add_argument("--postgres", action="store_true", help="with PostgreSQL and Redis")
    parser.add_argument("--checkout", type=Path, default=ROOT, help="run another version")
    asyncio.run(main(parser.parse_args()))
