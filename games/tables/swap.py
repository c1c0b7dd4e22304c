"""Compare-and-swap: write a table's new version and its change, if nobody else has got there."""

import json
from typing import Any

from django.db import connection

from games.models import Change, Table
from games.tables.receipts import Receipt
from games.tables.state import TableState

_MOVED = ("version", "game", "event_count", "waiting_since", "nudged_at", "stand_in", "deadline")

_SWAP_A_MOVE = f"""
    WITH swapped AS (
        UPDATE games_table SET {", ".join(f"{column} = %({column})s" for column in _MOVED)}
        WHERE code = %(code)s AND version = %(version)s - 1
        RETURNING code, version, event_count
    )
    INSERT INTO games_change
        (table_id, version, event_count, events, command_key, command_digest, created_at)
    SELECT code, version, event_count, %(events)s, %(key)s, %(digest)s, %(now)s FROM swapped
"""


def swap(state: TableState, altered: dict[str, Any], receipt: Receipt | None) -> bool:
    """For use in a transaction. Raises `IntegrityError` if the receipt's id is on file."""
    table = state.table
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
    return True


def fits_one_statement(altered: dict[str, Any]) -> bool:
    return connection.vendor == "postgresql" and all(column in _MOVED for column in altered)


def swap_in_one_statement(state: TableState, receipt: Receipt | None) -> bool:
    """As `swap`, but one round trip where that takes four, and no transaction is needed."""
    table = state.table
    values = {column: getattr(table, column) for column in _MOVED} | {
        "code": table.code,
        "game": None if table.game is None else json.dumps(table.game),
        "events": json.dumps(state.new_events),
        "key": receipt and receipt.key,
        "digest": receipt and receipt.digest,
        "now": state.now,
    }
    with connection.cursor() as cursor:
        cursor.execute(_SWAP_A_MOVE, values)
        return bool(cursor.rowcount)
