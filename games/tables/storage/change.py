"""The difference between a table and its draft."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal, NamedTuple

import orjson
from django.db.models import Model
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from games.models import DeadlineLane
from games.runtime.site_clock import Now
from games.tables.draft import Draft
from games.tables.state import ROW_LISTS, TableState
from games.tables.storage.receipts import Receipt
from games.tables.subscriptions import subscribers_to


class Moved(TypedDict):
    """All that an ordinary move alters."""

    version: int
    game: dict[str, Any]
    event_count: int
    waiting_since: datetime
    nudged_at: datetime | None
    stand_in: bool
    deadline: datetime | None
    deadline_lane: str


_MOVED = frozenset(Moved.__annotations__)


class RowChange(NamedTuple):
    row: Model
    edit: Literal["add", "remove"] | dict[str, Any]


def _edited(before: Model, after: Model) -> dict[str, Any]:
    was, columns = vars(before), vars(after).items()
    return {name: v for name, v in columns if v is not was[name] and v != was[name]}


def schedule_of(state: TableState, now: Now) -> dict[str, Any]:
    due = state.kind.next_due(state, now)
    return {"deadline": due and due.at, "deadline_lane": due.lane if due else DeadlineLane.CLOCK}


class Change:
    """Making one gives the draft its version and its next deadline. Edit it no further."""

    def __init__(self, draft: Draft) -> None:
        self.before, self.after = draft.before, draft
        self.receipt: Receipt | None = None
        # Once saved: the group's unfinished tables whose versions it has raised too.
        self.also_raised: list[str] = []
        self.subscribers = subscribers_to(draft)
        edited = _edited(self.before.table, draft.table)
        lists = {name for name in ROW_LISTS if self._differs(name)}
        self.alters_anything = bool(edited or lists)
        self.alters_the_group = bool(lists & {"members", "devices"})
        # An ordinary move: it needs no more than one row updated and one added.
        self.is_move = not lists and not self.subscribers and edited.keys() <= _MOVED
        self.version = self.before.table.version + self.before.saved
        # The deadline is always written, since claiming it has overwritten the stored one.
        self.columns = edited | schedule_of(draft, draft.time) | {"version": self.version}
        vars(draft.table).update(self.columns)

    @property
    def code(self) -> str:
        return self.after.table.code

    def moved(self) -> dict[str, Any]:
        columns = vars(self.after.table)
        return {column: columns[column] for column in _MOVED}

    def move_as_json(self) -> str | None:
        """What other processes need to bring their copy of the table up to date."""
        return orjson.dumps(self.moved()).decode() if self.is_move else None

    def rows(self) -> Iterator[RowChange]:
        """Each row that differs. Those that go come first."""
        for name in ROW_LISTS:
            was = {row.pk: row for row in getattr(self.before, name)}
            pairs = [(was.pop(row.pk, None), row) for row in getattr(self.after, name)]
            yield from (RowChange(row, "remove") for row in was.values())
            edits = (RowChange(new, _edited(old, new) if old else "add") for old, new in pairs)
            yield from (each for each in edits if each.edit)

    def _differs(self, name: str) -> bool:
        was, now = getattr(self.before, name), getattr(self.after, name)
        return bool(was or now) and [*map(vars, was)] != [*map(vars, now)]
