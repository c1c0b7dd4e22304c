"""boardgame.io, running bench/peer and played through its lobby API and Socket.IO messages."""

import json
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx

from bench.load.postgres import Postgres
from bench.load.processes import ROOT, listening, output_of, program
from bench.load.sockets import Socket
from bench.load.tables import SEATS, Subject, Table, choose

_FOLDER = ROOT / "bench/peer"
_OPENED, _PING, _PONG = b"0", b"2", b"3"
_JOIN, _EVENT = b"40/farkel,", b"42/farkel,"
_STATES = (_EVENT + b'["update"', _EVENT + b'["sync"')
_VERSION = re.compile(rb'"_stateID":(\d+)')


class Peer(Subject):
    def new_table(self) -> "PeerTable":
        return PeerTable(self)


class PeerTable(Table):
    async def _create(self) -> None:
        created = await self.subject.post("/games/farkel/create", {"numPlayers": SEATS})
        self._match = created["matchID"]
        self._credentials = []
        self._syncs: dict[Socket, bytes] = {}
        for seat in range(SEATS):
            player = {"playerID": str(seat), "playerName": f"Player {seat}"}
            joined = await self.subject.post(f"/games/farkel/{self._match}/join", player)
            self._credentials.append(joined["playerCredentials"])

    async def _connect(self, socket: Socket, place: int) -> None:
        who = (str(place), self._credentials[place]) if place < SEATS else (None, None)
        self._syncs[socket] = _event("sync", self._match, *who, SEATS)
        await socket.open(self.subject.processes[0].port, "/socket.io/?EIO=4&transport=websocket")

    def _hear(self, socket: Socket, message: bytes) -> None:
        # Not counted as heard, or a table with many watchers would never fall quiet.
        if message == _PING:
            socket.send(_PONG)
        else:
            super()._hear(socket, message)

    def _version_in(self, socket: Socket, message: bytes) -> int | None:
        if message.startswith(_STATES) and (found := _VERSION.search(message)):
            return int(found[1])
        if message.startswith(_OPENED):
            socket.send(_JOIN)
        elif message.startswith(_JOIN):
            socket.send(self._syncs.pop(socket))
        return None

    def next_move(self) -> tuple[int, bytes] | None:
        kind, _, content, *_ = json.loads(self.state[len(_EVENT) :])
        state = content["state"] if kind == "sync" else content
        if "gameover" in state["ctx"]:
            return None
        player = state["ctx"]["currentPlayer"]
        move, keep = choose(state["G"]["turn"])
        credentials = self._credentials[int(player)]
        payload = {"type": move, "args": [keep], "playerID": player, "credentials": credentials}
        action = {"type": "MAKE_MOVE", "payload": payload}
        return int(player), _event("update", action, self.version, self._match, player)


def _event(*parts: object) -> bytes:
    return _EVENT + json.dumps(parts).encode()


async def install_peer() -> None:
    installed, wanted = _FOLDER / "node_modules/.package-lock.json", _FOLDER / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        await output_of([program("npm"), "ci", "--ignore-scripts", "--no-audit"], cwd=_FOLDER)


@asynccontextmanager
async def running_peer(
    name: str, http: httpx.AsyncClient, postgres: Postgres | None
) -> AsyncIterator[Peer]:
    command = [program("node"), "server.js", "PORT"]
    if postgres:
        command.append(await postgres.new_database())
    # With FLATFILE_DIR, boardgame.io would write files instead of keeping games in memory.
    env = {**os.environ, "NODE_ENV": "production", "FLATFILE_DIR": ""}
    async with listening(command, env, _FOLDER) as process:
        yield Peer(name, [process], http)
