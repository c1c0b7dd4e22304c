"""The short way for an ordinary move: from the state last saved, in one commit with others.

Moves that arrive during a commit go together in the next, so the busier the site, the less each
costs. Anything unusual is left untouched, for `changes.change` to carry out or refuse.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from games.tables import changes, recent, swap
from games.tables.publishing import publish_update
from games.tables.receipts import Receipt
from games.tables.state import TableState
from games.tables.updates import Update
from games.tables.workers import Workers

_worker = Workers("fast-moves", 1)


class Wish(NamedTuple):
    code: str
    edit: changes.Edit
    receipt: Receipt


def save_all(wishes: Sequence[Wish]) -> list[Update | None]:
    """For each, the table once it is saved, or None if it has to go the long way."""
    edited = [_edited(wish) for wish in wishes]
    moves = [(state, wish.receipt) for state, wish in zip(edited, wishes, strict=True) if state]
    saved = swap.swap_moves(moves) if moves else set()
    return [changes.settle(s) if s and s.table.code in saved else None for s in edited]


def _edited(wish: Wish) -> TableState | None:
    if state := recent.take(wish.code):
        # The state may be out of date, so it is never the reason for a refusal; and one
        # move's failure must not be the others'.
        with suppress(Exception):
            before = changes.apply(wish.edit, state)
            if not before.seats_differ(state) and before.altered(state).keys() <= {*swap.MOVED}:
                state.table.version += 1
                return state
    return None


class FastMoves:
    def __init__(self) -> None:
        self._waiting: list[tuple[Wish, asyncio.Future[Update | None]]] = []
        self._saving: asyncio.Task[None] | None = None

    async def submit(self, wish: Wish) -> Update | None:
        """The update is on its way to the table's group. None means: send it the long way."""
        outcome: asyncio.Future[Update | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((wish, outcome))
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save_waiting())
        return await outcome

    async def _save_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            updates: Sequence[Update | None] = [None] * len(batch)
            # The long way finds the receipt if it was saved after all, or reports the failure.
            with suppress(Exception):
                updates = await _worker.run(save_all, [wish for wish, _ in batch])
            for (_, outcome), update in zip(batch, updates, strict=True):
                if not outcome.done():
                    outcome.set_result(update)
                if update:
                    publish_update(update)


fast_moves = FastMoves()
