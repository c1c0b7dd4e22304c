"""The most that any application could get from Daphne: see ceiling_app.py."""

import sys
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx

from bench.load.processes import listening
from bench.load.sockets import LOOPBACK, Socket
from bench.load.tables import Subject, Table


class Ceiling(Subject):
    def new_table(self) -> "CeilingTable":
        return CeilingTable(self)

    async def learn(self, states: list[bytes]) -> None:
        """From now on, it answers moves with these in turn."""
        (table,) = await self.open_tables(1)
        for state in states:
            table.sockets[0].send(state)
        await table.play()
        table.leave()


class CeilingTable(Table):
    async def _create(self) -> None:
        self._path = f"/{uuid.uuid4().hex}"

    async def _connect(self, socket: Socket, place: int) -> None:
        await socket.open(self.subject.processes[0].port, self._path)

    def _version_in(self, socket: Socket, message: bytes) -> int:
        return max(self.version, 0) if socket.version < 0 else socket.version + 1

    def next_move(self) -> tuple[int, bytes]:
        return 0, b"%d" % self.version


@asynccontextmanager
async def running_ceiling(name: str, http: httpx.AsyncClient) -> AsyncIterator[Ceiling]:
    command = [sys.executable, "-m", "daphne", "-v", "0", "-b", LOOPBACK, "-p", "PORT"]
    async with listening([*command, "bench.load.ceiling_app:application"]) as process:
        yield Ceiling(name, [process], http)
