"""Running tables' deadlines: clocks in one lane, and bots' moves in another."""

import asyncio
import logging
from abc import abstractmethod
from datetime import datetime, timedelta
from typing import ClassVar

from games.jobs.lane import Lane
from games.models import DeadlineLane, Table
from games.protocol.refusals import Unavailable
from games.runtime.site_clock import Now
from games.tables.changes import Tables
from games.tables.commands.from_the_site import DoWhatIsDue, MoveBot
from games.tables.storage.change import schedule_of
from games.tables.storage.loading import load_all

logger = logging.getLogger(__name__)

_PUT_OFF = timedelta(seconds=30)
# How long a bot's move is left to the process that saved the move before it.
HEAD_START = timedelta(seconds=0.5)


class Deadlines(Lane):
    column = "deadline"
    lease = timedelta(seconds=5)
    look_every_seconds = 1
    command: ClassVar[DoWhatIsDue]
    at_once: ClassVar[int]

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        rows = Table.objects.filter(deadline_lane=self.command.lane).only("version")
        super().__init__(rows, self.at_once, tables.threads.claims)

    @abstractmethod
    def expect(self, table: Table, seconds: float) -> None:
        """This process has just saved the table, with a deadline so far ahead."""

    async def run_forever(self) -> None:
        self._tables.deadline_listeners[self.command.lane] = self.expect
        await super().run_forever()

    async def work(self, row: Table) -> None:
        tables = self._tables
        tables.store.cache.follow(row.code, row.version)
        try:
            if not (await tables.change(row.code, self.command)).update:
                await self._claims.run(_reschedule, row.code, await tables.clock.now())
                self.woken.set()
        except Unavailable:
            raise
        except Exception:
            logger.exception("A table's deadline failed, and was put off.")
            unchanged = Table.objects.filter(code=row.code, version=row.version)
            await self._claims.run(unchanged.update, deadline=await self.now() + _PUT_OFF)


class Clocks(Deadlines):
    command, at_once = DoWhatIsDue(), 100

    async def now(self) -> datetime:
        return self._tables.clock.served_until(await self._tables.clock.now())

    def expect(self, table: Table, seconds: float) -> None:
        if seconds < self.look_every_seconds:
            self.woken.set()


class BotMoves(Deadlines):
    """The process that saved a move makes the bot's next, unclaimed: it has the table and the
    bot's plan in memory. If it has stopped or is behind, any process with room claims the move.
    """

    command, at_once = MoveBot(), 25

    async def now(self) -> datetime:
        is_running = DeadlineLane.BOT in self._tables.deadline_listeners
        return (await self._tables.clock.now()).site - is_running * HEAD_START

    def expect(self, table: Table, seconds: float) -> None:
        asyncio.get_running_loop().call_later(seconds, self._begin_unless_changed, table)

    def _begin_unless_changed(self, table: Table) -> None:
        known = self._tables.store.cache.get(table.code)
        if known and known.table.version == table.version:
            self.begin(table)


def _reschedule(code: str, now: Now) -> None:
    """Put back the true deadline, which a claim overwrote, when nothing was due after all."""
    for state in load_all([code]).values():
        Table.objects.filter(code=code, version=state.table.version).update(
            **schedule_of(state, now)
        )
