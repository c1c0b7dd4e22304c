"""The short way for an ordinary move: from the state last saved, in one commit with others.

Moves that arrive during a commit go together in the next, so the busier the site, the less each
costs. Anything unusual is left untouched, for `changes.change` to carry out or refuse.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from games.engine import Refusal
from games.tables import changes, recent, swap
from games.tables.publishing import publish_update
from games.tables.receipts import Receipt
from games.tables.refusals import Unavailable
from games.tables.state import TableState
from games.tables.updates import Update
from games.tables.workers import Workers

logger = logging.getLogger(__name__)

_worker = Workers("fast-moves", 1)


class Wish(NamedTuple):
    code: str
    edit: changes.Edit
    receipt: Receipt


class FastMoves:
    """Only the commit is done on a thread: handing more over costs more than doing it."""

    def __init__(self) -> None:
        self._waiting: list[tuple[TableState, Receipt, asyncio.Future[Update | None]]] = []
        self._saving: asyncio.Task[None] | None = None

    async def submit(self, wish: Wish) -> Update | None:
        """The table once the move is saved and published, or None if it must go the long way."""
        state = _edited(wish)
        if state is None:
            return None
        outcome: asyncio.Future[Update | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((state, wish.receipt, outcome))
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save_waiting())
        return await outcome

    async def _save_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            saved: set[str] = set()
            # The long way finds the receipt if it was saved after all, or reports the failure.
            with _logged():
                saved = await _worker.run(swap.swap_moves, [move[:2] for move in batch])
            for state, _, outcome in batch:
                update = None
                if state.table.code in saved:
                    with _logged():
                        publish_update(update := changes.settle(state))
                if not outcome.done():
                    outcome.set_result(update)


def _edited(wish: Wish) -> TableState | None:
    if state := recent.take(wish.code):
        # The state may be out of date, so it is never the reason for a refusal.
        with suppress(Refusal):
            before = changes.apply(wish.edit, state)
            if not before.seats_differ(state) and before.altered(state).keys() <= {*swap.MOVED}:
                state.table.version += 1
                return state
    return None


@contextmanager
def _logged() -> Iterator[None]:
    """One move's failure must not leave the others unanswered."""
    try:
        yield
    except Unavailable:
        pass
    except Exception:
        logger.exception("A move failed on the short way.")


fast_moves = FastMoves()
