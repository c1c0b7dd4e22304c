"""A table's state, encoded once for all of its sockets."""

import json
from typing import Any, TypedDict

from pydantic_core import to_json

from games.engine import Event
from games.tables.records import events_of
from games.tables.snapshots import snapshot_for_outsiders, snapshot_of
from games.tables.state import TableState, load


class Update(TypedDict):
    code: str
    version: int
    # `text` carries the events from `first_event` up to `event_count`.
    first_event: int
    event_count: int
    text: str
    # Set when outsiders may not see all of `text`.
    outsider_text: str | None
    # What sockets need to know without decoding the text.
    public: bool
    people: list[str]
    mover: str | None
    host: str | None


def encode(message: dict[str, Any]) -> str:
    return json.dumps(message, separators=(",", ":"))


def _encode_state(message: dict[str, Any]) -> str:
    # Several times faster. It refuses lone surrogates, which only a client's own ids can hold.
    return to_json(message).decode()


def update_of(state: TableState, events: list[Event]) -> Update:
    table, mover = state.table, state.mover
    message = {"type": "state", "table": (snapshot := snapshot_of(state)), "events": events}
    redacted = snapshot_for_outsiders(snapshot)
    return {
        "code": table.code,
        "version": table.version,
        "first_event": table.event_count - len(events),
        "event_count": table.event_count,
        "text": _encode_state(message),
        "outsider_text": None if redacted is snapshot else encode(message | {"table": redacted}),
        "public": table.public,
        "people": [str(seat.player_id) for seat in state.seats if seat.player_id],
        "mover": str(mover.player_id) if mover and mover.player_id else None,
        "host": None if table.is_over else snapshot["host"],
    }


def update_since(code: str, event_count: int) -> Update:
    """The table as it now is, for sockets that have seen `event_count` events."""
    state = load(code)
    return update_of(state, events_of(state.table, event_count))
