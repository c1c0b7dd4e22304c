"""What a table's socket reads as it opens. After a restart, thousands of them open at once."""

import logging
from typing import NamedTuple

from django.conf import settings

from farkelsite.accounts.models import Player
from games.protocol.refusals import NotFound
from games.runtime.batches import Batches
from games.runtime.site_clock import Now
from games.tables import chat
from games.tables.changes import Tables
from games.tables.commands.from_the_site import Arrive
from games.tables.draft import Sender
from games.tables.output.snapshots import Update, is_outsider, update_of
from games.tables.quotas import try_code
from games.tables.state import TableState
from games.tables.storage.loading import load_all, versions_of

logger = logging.getLogger(__name__)


class _Found(NamedTuple):
    state: TableState
    update: Update


class FirstStates:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._reads = tables, tables.threads.reads
        self._states: Batches[str, _Found] = Batches(self._read)
        self.chat_histories: Batches[chat.Thread, str] = Batches(
            lambda threads: self._reads.run(chat.histories, threads)
        )

    async def check_code(self, code: str, address: str, player: Player | None) -> None:
        """Raises `RateLimited`."""
        if settings.RATE_LIMITS:
            await self._reads.run(try_code, code, address, player)

    async def arrive(self, code: str, player: Player | None) -> tuple[Update, bool]:
        """The table, and whether `player` is an outsider there. Raises a `Refusal`."""
        found = await self._states.ask(code)
        if found and player and not all(seat.arrived for seat in found.state.seats_of(player)):
            await self._tables.change(code, Arrive(), Sender(player))
            found = await self._states.ask(code)
        if found is None:
            raise NotFound
        if (kind := found.state.kind).shares_dice:
            await self._reads.run(kind.require_may_see, found.state.table, player)
        return found.update, is_outsider(found.state, player)

    async def _read(self, codes: list[str]) -> dict[str, _Found]:
        cache = self._tables.store.cache
        known = {code: state for code in codes if (state := cache.get(code))}
        found = await self._reads.run(_encoded, codes, known, await self._tables.clock.now())
        for state, _ in found.values():
            cache.keep(state)
        return found


def _encoded(codes: list[str], known: dict[str, TableState], now: Now) -> dict[str, _Found]:
    versions = versions_of(list(known))
    current = {code: s for code, s in known.items() if s.table.version == versions.get(code)}
    found = {}
    for code, state in (current | load_all([c for c in codes if c not in current])).items():
        try:
            found[code] = _Found(state, update_of(state, now, []))
        except Exception:
            logger.exception("A table could not be shown.")  # the others still can
    return found
