"""Claiming due rows, so that each process has its own and a stuck one holds up only those."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.db import transaction
from django.db.models import QuerySet

from games.protocol.refusals import Unavailable
from games.runtime.threads import Pool

WHILE_LOCKED = timedelta(seconds=0.1)


class Lane(ABC):
    """A claim moves a row's due time on by the lease. If the work is cut short, it is due again."""

    column: ClassVar[str]
    lease: ClassVar[timedelta]
    # How long something that another process made due can go unnoticed.
    look_every_seconds: ClassVar[float]
    # What else a claim writes.
    on_claim: ClassVar[dict[str, Any]] = {}

    def __init__(self, rows: QuerySet[Any], size: int, claims: Pool) -> None:
        self._rows = rows.filter(**{f"{self.column}__isnull": False}).order_by(self.column)
        self._size, self._claims, self.woken = size, claims, asyncio.Event()
        self.in_hand: set[asyncio.Task[None]] = set()

    @abstractmethod
    async def now(self) -> datetime: ...

    @abstractmethod
    async def work(self, row: Any) -> None: ...

    async def run_forever(self) -> None:
        while True:
            self.woken.clear()
            began, wait = await self.now(), self.look_every_seconds
            look_again, now = await self.take_due(), await self.now()
            # While site time stands still, nothing that is ahead comes any nearer.
            if look_again and (now > began or look_again <= now):
                wait = min(wait, (look_again - now).total_seconds())
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self.woken.wait()

    async def take_due(self) -> datetime | None:
        """Begin on as much as there is room for. Returns when there may be more to take."""
        if len(self.in_hand) >= self._size:
            return None
        room = self._size - len(self.in_hand)
        rows, look_again = await self._claims.run(self._claim, await self.now(), room)
        for row in rows:
            self.begin(row)
        return look_again

    def begin(self, row: Any) -> None:
        self.in_hand.add(task := asyncio.create_task(self._work_on(row)))
        task.add_done_callback(self._done)

    def soonest(self) -> datetime | None:
        soonest: datetime | None = self._rows.values_list(self.column, flat=True).first()
        return soonest

    def _claim(self, now: datetime, most: int) -> tuple[list[Any], datetime | None]:
        # First without a transaction, which on SQLite would hold up every move.
        if (soonest := self.soonest()) is None or soonest > now:
            return [], soonest
        with transaction.atomic():
            due = self._rows.filter(**{f"{self.column}__lte": now})
            rows = list(due.select_for_update(skip_locked=True, no_key=True)[:most])
            claimed = self._rows.model.objects.filter(pk__in=[row.pk for row in rows])
            claimed.update(**{self.column: now + self.lease}, **self.on_claim)
        return rows, now if rows else now + WHILE_LOCKED

    async def _work_on(self, row: Any) -> None:
        with suppress(Unavailable):  # the lease will lapse
            await self.work(row)

    def _done(self, task: asyncio.Task[None]) -> None:
        if len(self.in_hand) == self._size:
            self.woken.set()
        self.in_hand.discard(task)
