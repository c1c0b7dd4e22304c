"""Saving changes, by compare-and-swap on each table's version.

A row that another transaction has locked counts as a lost race, so no thread waits for one table.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import LiteralString

import orjson
from django.db import IntegrityError, connection, transaction
from django.db.models import F, QuerySet
from psycopg import Cursor

from games import models
from games.models import Group, Table
from games.protocol.refusals import Unavailable
from games.runtime.batches import Batches
from games.runtime.threads import Threads
from games.tables.state import TableState
from games.tables.storage.cache import Cache
from games.tables.storage.change import Change
from games.tables.storage.loading import load
from games.tables.storage.receipts import Earlier, Receipt

logger = logging.getLogger(__name__)

# On a busy site, this much delay saves about a tenth of the processor.
_GATHER_SECONDS = 0.01

_WRITE_MOVES: LiteralString = """
    WITH moves AS (
        SELECT move.* FROM jsonb_to_recordset(%s::jsonb) AS move (
            code text, version int, game jsonb, event_count int, waiting_since timestamptz,
            nudged_at timestamptz, stand_in bool, deadline timestamptz, deadline_lane text,
            events jsonb, key uuid, digest uuid, now timestamptz
        ), LATERAL (
            SELECT FROM games_table WHERE code = move.code AND version = move.version - 1
            FOR NO KEY UPDATE SKIP LOCKED
        ) AS unchanged
    ), receipted AS (
        INSERT INTO games_change
            (table_id, version, event_count, events, command_key, command_digest, created_at)
        SELECT code, version, event_count, events, key, digest, now FROM moves
        ON CONFLICT DO NOTHING RETURNING table_id
    )
    UPDATE games_table SET
        version = moves.version, game = moves.game, event_count = moves.event_count,
        waiting_since = moves.waiting_since, nudged_at = moves.nudged_at,
        stand_in = moves.stand_in, deadline = moves.deadline, deadline_lane = moves.deadline_lane
    FROM moves
    WHERE games_table.code = ANY (ARRAY (SELECT table_id FROM receipted))
        AND games_table.code = moves.code
    RETURNING games_table.code
"""


class _Overtaken(Exception):
    """Rolls the transaction back."""


class Store:
    def __init__(self, threads: Threads) -> None:
        self._threads = threads
        self.cache = Cache()
        # Moves that arrive during one commit share the next.
        self._moves = Batches(self._save_moves, gather_seconds=_GATHER_SECONDS)

    async def read(self, code: str, receipt: Receipt | None) -> tuple[TableState, Earlier | None]:
        """The table as it is now, and the change that has used the receipt's id, if one has."""

        def read() -> tuple[TableState, Earlier | None]:
            state = load(code)
            return state, receipt and receipt.earlier_at(state.table.code)

        state, earlier = await self._threads.changes.run(read)
        self.cache.keep(state)
        return state, earlier

    async def save(self, changes: Sequence[Change]) -> bool:
        """Commit all of them or, if another change has got to one of their tables first, none."""
        saved = None
        if len(changes) == 1 and changes[0].is_move:
            saved = await self._moves.ask(changes[0])
        if saved is None:
            saved = await self._threads.changes.run(write, changes)
        for change in changes if saved else ():
            self.cache.keep(change.after.finished())
        return saved

    async def _save_moves(self, moves: list[Change]) -> dict[Change, bool]:
        """Those that are left out are then written alone, so that they fail one by one."""
        one_a_table = list({move.code: move for move in reversed(moves)}.values())
        try:
            saved = await self._threads.moves.run(_write_moves, one_a_table)
        except Unavailable:
            raise
        except Exception:
            logger.exception("Moves could not be saved together.")
            return {}
        return {move: move.code in saved for move in one_a_table}


def write(changes: Sequence[Change]) -> bool:
    """`Store.save`, on the caller's thread and within their transaction."""
    try:
        with transaction.atomic():
            _update_group(changes)
            for change in changes:
                _write_one(change)
    except _Overtaken:
        return False
    return True


def _update_group(changes: Sequence[Change]) -> None:
    """Every table of a group reads its members, so a write to them is a new version of each."""
    first = changes[0]
    if code := first.before.table.group_id:
        if any(change.alters_the_group for change in changes):
            others = Table.objects.filter(group=code).exclude(code__in=[c.code for c in changes])
            locked = list(_lockable(others).values_list("code", "ended_at"))
            # Counted afterwards, so that a rematch that was opened meanwhile is noticed too.
            if len(locked) != others.count():
                raise _Overtaken
            others.update(version=F("version") + 1)
            first.also_raised = [code for code, ended_at in locked if ended_at is None]
    elif first.after.table.group_id:
        Group.objects.bulk_create([Group(first.after.table.group_id)], ignore_conflicts=True)


def _write_one(change: Change) -> None:
    if change.before.saved:
        _swap(change)
    else:
        change.after.table.save(force_insert=True)
        if change.after.new_events:  # it opens with its game begun
            _log(change)
    for subscriber in change.subscribers:
        subscriber(change.after)
    # Seats are in order, so closing up their numbers never lands on one that is still in use.
    for (model, edit), run in groupby(change.rows(), key=lambda row: (type(row.row), row.edit)):
        rows = [each.row for each in run]
        if edit == "add":
            for row in rows:
                row.save(force_insert=True)
        elif edit == "remove":
            model._default_manager.filter(pk__in=[row.pk for row in rows]).delete()
        else:
            model._default_manager.filter(pk__in=[row.pk for row in rows]).update(**edit)


def _lockable(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.select_for_update(skip_locked=True, no_key=True)


def _swap(change: Change) -> None:
    unchanged = Table.objects.filter(code=change.code, version=change.before.table.version)
    if connection.features.has_select_for_update:
        unchanged = Table.objects.filter(code__in=_lockable(unchanged))
    if not unchanged.update(**change.columns):
        raise _Overtaken
    _log(change)


def _log(change: Change) -> None:
    after, receipt = change.after, change.receipt
    try:
        models.Change.objects.create(
            table_id=change.code,
            version=change.version,
            events=after.new_events,
            event_count=after.table.event_count,
            command_key=receipt and receipt.key,
            command_digest=receipt and receipt.digest,
            created_at=after.time.wall,
        )
    except IntegrityError:  # the command's id is on file
        raise _Overtaken from None


def _write_moves(moves: Sequence[Change]) -> set[str]:
    """In one commit, and on PostgreSQL in one statement. Returns the codes of those saved."""
    if connection.vendor != "postgresql":
        saved = set()
        with transaction.atomic():
            for move in moves:
                with suppress(_Overtaken), transaction.atomic():
                    _swap(move)
                    saved.add(move.code)
        return saved
    rows = [
        move.moved()
        | (move.receipt._asdict() if move.receipt else {})
        | {"code": move.code, "events": move.after.new_events, "now": move.after.time.wall}
        for move in moves
    ]
    # Django's cursor would have it planned every time, which takes longer than running it.
    connection.ensure_connection()
    connection.connection.prepare_threshold = 5
    with connection.wrap_database_errors, Cursor(connection.connection) as cursor:
        cursor.execute(_WRITE_MOVES, [orjson.dumps(rows).decode()], prepare=True)
        return {code for (code,) in cursor.fetchall()}
