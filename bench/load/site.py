"""The site, started as an operator would start it and played through its public protocol."""

import json
import os
import re
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from pathlib import Path

import httpx

from bench.load.postgres import Postgres
from bench.load.processes import ROOT, Process, listening, output_of, program, scratch_folder
from bench.load.sockets import LOOPBACK, Socket
from bench.load.tables import SEATS, Json, Subject, Table, choose, keep_trying

# Every move sets a deadline, but none falls due while a table waits for its round.
_SETUP = {"max_seats": SEATS, "public": True, "decision_seconds": 300}
_VERSION = re.compile(rb'"version": ?(\d+)')
_TYPE = re.compile(rb'"type": ?"(\w+)"')
_command_ids, _table_numbers = count(), count()


class Site(Subject):
    # Whether a table's sockets meet in one process, as they do behind the Caddyfile.
    routes_by_table = False

    def __init__(
        self, name: str, processes: list[Process], http: httpx.AsyncClient, tokens: list[str]
    ) -> None:
        super().__init__(name, processes, http)
        self.tokens = tokens
        # What `running_site` gave the processes, for a command that needs their database.
        self.env: dict[str, str] = {}

    def new_table(self) -> "SiteTable":
        return SiteTable(self)

    async def visit_lobby(self, token: str) -> Socket:
        def hear(socket: Socket, message: bytes) -> None:
            if not socket.greeted.is_set():
                socket.send(b'{"type":"browse","page":1}')
                socket.greeted.set()

        return await keep_trying(
            lambda: Socket(hear, lambda: None),
            lambda socket: socket.open(self.processes[0].port, "/ws/lobby", token),
        )


class SiteTable(Table):
    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self._site, self._number = site, next(_table_numbers)
        self._tokens = [site.tokens.pop() for _ in range(self.people)]
        self.code = ""

    async def _create(self) -> None:
        self.code = (await self.subject.post("/api/tables", _SETUP, self._tokens[0]))["code"]

    async def _connect(self, socket: Socket, place: int) -> None:
        which = self._number if self._site.routes_by_table else place
        process = self.subject.processes[which % len(self.subject.processes)]
        token = self._tokens[place] if place < self.people else None
        await socket.open(process.port, f"/ws/tables/{self.code}", token)

    async def _start(self) -> None:
        for seat in range(1, SEATS):
            await self.change(seat, command({"type": "sit"}))
        await self.change(0, command({"type": "start"}))

    def _version_in(self, socket: Socket, message: bytes) -> int | None:
        kind = (found := _TYPE.search(message)) and found[1]
        if kind == b"state" and (found := _VERSION.search(message)):
            return int(found[1])
        if kind == b"error":
            self.fail(f"answered {message.decode()}")
        return None

    def next_move(self) -> tuple[int, bytes] | None:
        if (turn := json.loads(self.state)["table"]["turn"]) is None:
            return None
        kind, keep = choose(turn)
        return turn["seat"], command({"type": kind, "version": self.version, "keep": keep})


def command(fields: Json) -> bytes:
    return json.dumps({"id": f"{next(_command_ids):032x}", **fields}).encode()


@asynccontextmanager
async def running_site(
    name: str,
    http: httpx.AsyncClient,
    postgres: Postgres | None,
    players: int,
    processes: int = 1,
    checkout: Path = ROOT,
    **settings: str,
) -> AsyncIterator[Site]:
    """On a new database and a Redis of its own or, without `postgres`, with no configuration."""
    ours = ("FARKEL_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    env = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    env |= {"DJANGO_SETTINGS_MODULE": "farkelsite.settings", "FARKEL_RATE_LIMITS": "off"}
    env |= {"FARKEL_AUTO_SOLVE": "off"} | settings
    async with AsyncExitStack() as stack:
        env["FARKEL_DATA_DIR"] = stack.enter_context(scratch_folder())
        if postgres:
            redis = [program("valkey-server", "redis-server"), "--bind", LOOPBACK, "--save", ""]
            port = (await stack.enter_async_context(listening([*redis, "--port", "PORT"]))).port
            env["REDIS_URL"] = f"redis://{LOOPBACK}:{port}"
            env["DATABASE_URL"] = await postgres.new_database()
        python = sys.executable if checkout == ROOT else str(checkout / ".venv/bin/python")
        enrolled = await output_of([python, "-m", "bench.load.enrol", str(players)], env, checkout)
        serve = [python, "manage.py", "serve", "--host", LOOPBACK, "--port", "PORT"]
        servers = [
            await stack.enter_async_context(listening(serve, env, checkout))
            for _ in range(processes)
        ]
        site = Site(name, servers, http, re.findall(r"^token (.+)", enrolled, re.MULTILINE))
        site.env = env
        try:
            yield site
        finally:
            for server in servers:
                if "Traceback" in (log := server.log.read_text()):
                    print(f"{name} logged errors, ending:\n{log[-3000:]}", file=sys.stderr)
