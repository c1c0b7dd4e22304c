"""A game's score sheet as CSV, with a row for each turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields

from games.engine import MAX_SEATS, Event
from games.web.spreadsheets import as_text, csv_of

# On a score pad, a bank or a farkel is a whole turn.
_OPENS_A_TURN = ("piggyback", "rolled", "banked", "farkel")
_ENDS_A_TURN = ("banked", "farkel", "resigned")


@dataclass
class Row:
    turn: int
    seat: int
    player: str
    outcome: str
    banked: int
    lost: int
    penalty: int
    total: int
    played_by: str
    carried: int


def score_sheet_csv(names: Sequence[str], events: Sequence[Event]) -> bytes:
    rows = rows_of([as_text(name) for name in names], events)
    columns = [field.name for field in fields(Row)]
    if not any(row.carried for row in rows):
        columns.remove("carried")
    return csv_of(columns, map(asdict, rows))


def rows_of(names: Sequence[str], events: Sequence[Event]) -> list[Row]:
    rows: list[Row] = []
    totals: Counter[int] = Counter()
    carried: dict[int, int] = {}
    for turn, seat, event in _with_turn_numbers(events):
        kind, points = event["type"], event.get("points", 0)
        if kind == "piggyback":
            carried[seat] = points
        elif kind == "penalty":
            totals[seat] -= points
            rows[-1].penalty, rows[-1].total = points, totals[seat]
        elif kind in _ENDS_A_TURN:
            banked, lost = (points, 0) if kind == "banked" else (0, points)
            totals[seat] += banked
            by, took, total = event.get("by", ""), carried.pop(seat, 0), totals[seat]
            rows.append(Row(turn, seat, names[seat], kind, banked, lost, 0, total, by, took))
    return rows


def _with_turn_numbers(events: Sequence[Event]) -> Iterator[tuple[int, int, Event]]:
    """Counted in rounds of the table, so that a latecomer's first turn is not turn 1."""
    first = events[0]["seat"] or 0
    turn, latest = 1, -1
    mover: int | None = None
    for event in events:
        if (seat := event["seat"]) is None:
            continue
        if mover is None and event["type"] in _OPENS_A_TURN:
            order = (seat - first) % MAX_SEATS
            turn, latest, mover = turn + (order <= latest), order, seat
        if seat == mover and event["type"] in _ENDS_A_TURN:
            mover = None
        yield turn, seat, event
