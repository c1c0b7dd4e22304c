"""Reading tables, each as of one version, with a number of queries that does not grow."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import F, QuerySet

from games.models import Bar, Device, HeldSeat, Member, Seat, SeatRequest, Table, Tally
from games.protocol.refusals import NotFound
from games.tables.codes import read_code
from games.tables.state import TableState

_OWN_ROWS: dict[str, Any] = {"bars": Bar, "held": HeldSeat, "tally": Tally, "requests": SeatRequest}


def load(code: str) -> TableState:
    """The table with this code, however it was typed. Raises `NotFound`."""
    for state in load_all([read_code(code) or ""]).values():
        return state
    raise NotFound


def load_all(codes: Collection[str]) -> dict[str, TableState]:
    """Those that exist, by code."""
    return {s.table.code: s for s in states_of(Table.objects.filter(code__in=codes))}


def versions_of(codes: Collection[str]) -> dict[str, int]:
    return dict(Table.objects.filter(code__in=codes).values_list("code", "version"))


def states_of(tables: Iterable[Table], *, seats_only: bool = False) -> list[TableState]:
    """In the same order. `seats_only` is for lists, which show nothing of a table's group."""
    states = {table.code: TableState(table) for table in tables}
    if not seats_only:
        _add_groups([state for state in states.values() if state.table.group_id])
    # Last, and with the version, which shows whether a table has changed meanwhile.
    seats = Seat.objects.filter(table__in=list(states)).annotate(version=F("table__version"))
    for seat in seats:
        states[seat.table_id].seats.append(seat)
    changed = {s.table_id for s in seats if s.version != states[s.table_id].table.version}
    again = load_all(changed) if changed else {}
    return [again.get(code, state) for code, state in states.items()]


def _add_groups(states: list[TableState]) -> None:
    if not states:
        return
    codes, groups = [s.table.code for s in states], [s.table.group_id for s in states]
    own = {
        name: _by("table_id", model.objects.filter(table__in=codes))
        for name, model in _OWN_ROWS.items()
    }
    devices = Device.objects.annotate(group=F("member__group")).filter(group__in=groups)
    shared = {
        "devices": _by("group", devices),
        "members": _by("group_id", Member.objects.filter(group__in=groups)),
    }
    for state in states:
        vars(state).update({name: rows[state.table.code] for name, rows in own.items()})
        vars(state).update({name: rows[state.table.group_id] for name, rows in shared.items()})


def _by(attribute: str, rows: QuerySet[Any]) -> dict[str | None, list[Any]]:
    found = defaultdict(list)
    for row in rows.order_by("pk"):
        found[getattr(row, attribute)].append(row)
    return found
