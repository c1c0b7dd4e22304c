"""The one path by which a table changes: decide, save, and only then broadcast."""

import asyncio
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import NamedTuple

from asgiref.sync import async_to_sync

from games.engine import Refusal
from games.models import Table
from games.protocol.refusals import IdReused, Unavailable
from games.runtime.outbox import Outbox, table_group
from games.runtime.site_clock import Now, SiteClock
from games.runtime.threads import Threads
from games.tables.commands.base import Command, LookingUp
from games.tables.draft import Draft, Sender
from games.tables.output.snapshots import Update, update_of
from games.tables.state import TableState
from games.tables.storage.change import Change
from games.tables.storage.receipts import Receipt
from games.tables.storage.store import Store

# A try fails because another change has won, or has the row locked. The pause grows with each.
_TRIES = 25
_PAUSE_SECONDS = 0.01
_PATIENCE_SECONDS = 30


class Outcome(NamedTuple):
    version: int
    # None if the command altered nothing, or had been applied before.
    update: Update | None = None


def decide(
    state: TableState,
    command: Command,
    now: Now,
    sender: Sender | None = None,
    found: object = None,
) -> list[Change]:
    """What the command alters, or a `Refusal`. It leaves `state` and the database alone."""
    draft = Draft(state, now, sender, found)
    command.edit(draft)
    changes = [Change(draft)] + ([Change(draft.other)] if draft.other else [])
    return [change for change in changes if change.alters_anything]


class Tables:
    """A process's way to change any table. Sockets, pages, the admin and deadlines all use it."""

    def __init__(self, threads: Threads, clock: SiteClock, outbox: Outbox) -> None:
        self.threads, self.clock, self.outbox = threads, clock, outbox
        self.store = Store(threads)
        # The process's event loop, once it has started.
        self.loop: asyncio.AbstractEventLoop | None = None
        # By lane: who is told of each deadline that this process saves, and the seconds until it.
        self.deadline_listeners: dict[str, Callable[[Table, float], None]] = {}

    async def change(self, code: str, command: Command, sender: Sender | None = None) -> Outcome:
        """Carry out the command once, however often it is sent. Raises a `Refusal`."""
        receipt = sender and command.receipt(sender)
        if state := self.store.cache.get(code):
            # Only a save proves that this state is the newest, so no other outcome counts.
            try:
                outcome = await self._try(state, command, sender, receipt)
                if outcome and outcome.update:
                    return outcome
            except Unavailable:
                raise
            except Refusal:
                pass
        for tried in range(_TRIES):
            state, earlier = await self.store.read(code, receipt)
            if earlier and earlier.same_command:
                return Outcome(earlier.version)
            if earlier:
                command.check_sender(state, sender)
                raise IdReused
            if outcome := await self._try(state, command, sender, receipt):
                return outcome
            await asyncio.sleep(tried * _PAUSE_SECONDS)
        raise Unavailable

    def change_and_wait(self, code: str, command: Command, sender: Sender | None = None) -> int:
        """`change`, for a page or a job. It commits by itself, so call it in no transaction."""
        if self.loop is None:
            return async_to_sync(self.change)(code, command, sender).version
        changing = asyncio.run_coroutine_threadsafe(self.change(code, command, sender), self.loop)
        try:
            return changing.result(_PATIENCE_SECONDS).version
        except (TimeoutError, CancelledError):  # as when the process is stopping
            raise Unavailable from None

    async def _try(
        self, state: TableState, command: Command, sender: Sender | None, receipt: Receipt | None
    ) -> Outcome | None:
        """None if another change got there first."""
        found = None
        if isinstance(command, LookingUp):
            found = await command.pool(self.threads).run(command.look_up, state, sender)
        changes = decide(state, command, await self.clock.now(), sender, found)
        own = next((change for change in changes if change.before is state), None)
        if own:
            own.receipt = receipt
        if changes and not await self.store.save(changes):
            return None
        outcome = Outcome(state.table.version)
        for change in changes:
            after = change.after
            update = update_of(after, after.time, after.new_events, change.move_as_json())
            self._broadcast(update)
            if change is own:
                outcome = Outcome(change.version, update)
            table = after.table
            if table.deadline and (tell := self.deadline_listeners.get(table.deadline_lane)):
                tell(table, (table.deadline - after.now).total_seconds())
            for code in change.also_raised:
                self._broadcast(update_of((await self.store.read(code, None))[0], after.time, []))
        return outcome

    def _broadcast(self, update: Update) -> None:
        self.outbox.put(table_group(update["code"]), {"type": "table.update", "update": update})
