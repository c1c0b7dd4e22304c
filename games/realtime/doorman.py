"""Closes the sockets whose credentials have ended, and keeps the others' players up to date."""

import asyncio
import time
from contextlib import suppress
from typing import Protocol

from farkelsite.accounts.models import Player
from games.realtime.identity import Credential, holders
from games.tables.workers import reads

# For news that was lost, or that came from outside the server: `farkel changepassword`, say.
_CHECK_ALL_SECONDS = 15.0
_BATCH = 200


class Holder(Protocol):
    player: Player | None

    @property
    def player_id(self) -> str | None: ...

    async def turn_out(self) -> None: ...


class Doorman:
    def __init__(self) -> None:
        self._inside: dict[Holder, Credential] = {}
        self._changed: set[str] = set()
        self._news = asyncio.Event()

    def admit(self, socket: Holder, credential: Credential) -> None:
        self._inside[socket] = credential

    def forget(self, socket: Holder) -> None:
        self._inside.pop(socket, None)

    def hear_of(self, player: str) -> None:
        self._changed.add(player)
        self._news.set()

    async def check_forever(self) -> None:
        while True:
            await self._check(dict(self._inside))
            next_round = time.monotonic() + _CHECK_ALL_SECONDS
            while (left := next_round - time.monotonic()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), left)
                self._news.clear()
                changed, self._changed = self._changed, set()
                await self._check({s: c for s, c in self._inside.items() if s.player_id in changed})

    async def _check(self, credentials: dict[Holder, Credential]) -> None:
        sockets = list(credentials)
        for first in range(0, len(sockets), _BATCH):
            batch = sockets[first : first + _BATCH]
            players = await reads.run(_confirmed, {credentials[socket] for socket in batch})
            for socket in batch:
                player = players.get(credentials[socket])
                if player and player == socket.player:
                    socket.player = player
                elif self._inside.pop(socket, None):
                    await socket.turn_out()


def _confirmed(credentials: set[Credential]) -> dict[Credential, Player]:
    players = holders(credentials)
    # Signing up changes a session and its player together, maybe between the reading of each.
    return players | holders(credentials - players.keys())


doorman = Doorman()
