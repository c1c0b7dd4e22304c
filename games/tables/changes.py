"""The one path by which a table changes: read, edit, compare-and-swap, and only then publish."""

from collections.abc import Callable
from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import Model

from games.careers import ratings, results
from games.models import Change, Seat, Status, Table
from games.tables.publishing import publish_update
from games.tables.receipts import Receipt
from games.tables.records import events_of
from games.tables.refusals import Unavailable
from games.tables.schedule import alarm, next_due
from games.tables.state import TableState, load
from games.tables.updates import update_of

Edit = Callable[[TableState], object]

# Each lost race is another change's win, so this is reached only under a flood.
_ATTEMPTS = 25


def change(code: str, edit: Edit, receipt: Receipt | None = None) -> int:
    """Apply `edit` to the table's newest state, and return the version that has it.

    `edit` may run several times, and refuses by raising. One that alters nothing makes no new
    version, and one whose receipt is on file is not run at all.
    """
    for _ in range(_ATTEMPTS):
        state = load(code)
        if receipt and (version := receipt.version_made(state.table.code)):
            return version
        before = _Saved(state)
        edit(state)
        state.table.deadline = next_due(state).at
        if not before.differs(state) or _commit(state, before, receipt):
            return state.table.version
    raise Unavailable


def create(state: TableState) -> None:
    """Save a table that nobody has seen yet."""
    state.table.deadline = next_due(state).at
    with transaction.atomic():
        state.table.save(force_insert=True)
        Seat.objects.bulk_create(state.seats)


class _Saved:
    """What the database held before an edit."""

    def __init__(self, state: TableState) -> None:
        self.table = _columns(state.table)
        self.seats = {seat.pk: _columns(seat) for seat in state.seats}

    def differs(self, state: TableState) -> bool:
        seats = {seat.pk: _columns(seat) for seat in state.seats}
        return _columns(state.table) != self.table or seats != self.seats


def _columns(row: Model) -> dict[str, Any]:
    return {field.attname: copy(getattr(row, field.attname)) for field in row._meta.fields}


def _commit(state: TableState, before: _Saved, receipt: Receipt | None) -> bool:
    table = state.table
    table.version += 1
    if table.started_at and not before.table["started_at"]:
        table.rated = ratings.qualifies(table, state.seats)
    altered = {k: v for k, v in _columns(table).items() if v != before.table[k]}
    with transaction.atomic():
        if not Table.objects.filter(code=table.code, version=table.version - 1).update(**altered):
            return False
        Change.objects.create(
            table=table,
            version=table.version,
            events=state.new_events,
            event_count=table.event_count,
            command_key=receipt and receipt.key,
            command_digest=receipt and receipt.digest,
            created_at=state.now,
        )
        # Only one change wins the swap that ends a game, so this happens exactly once.
        if state.game and table.is_over and before.table["status"] == Status.PLAYING:
            results.record(table, state.seats, state.game, events_of(table))
        _save_seats(state, before)
        transaction.on_commit(lambda: _announce(state))
    return True


def _save_seats(state: TableState, before: _Saved) -> None:
    if gone := before.seats.keys() - {seat.pk for seat in state.seats}:
        Seat.objects.filter(pk__in=gone).delete()
    # In order, so that closing up the numbers never lands on one that is still in use.
    for seat in state.seats:
        if _columns(seat) != before.seats.get(seat.pk):
            seat.save()


def _announce(state: TableState) -> None:
    publish_update(update_of(state, state.new_events))
    alarm.ring_by(state.table.deadline)
