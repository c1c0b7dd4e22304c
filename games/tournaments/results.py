"""Reading the round's tables into its placings. Doing it again changes nothing."""

from collections import defaultdict

from games.engine.pad import Pad
from games.models import Entrant, Placing, Seat, Tournament
from games.tables.output.records import events_of
from games.tables.state import TableState
from games.tables.storage.loading import load_all
from games.tournaments.standings import earned

_RESULT = ["place", "score", "sixtieths", "read_at_version"]


def read_round(tournament: Tournament) -> tuple[bool, bool]:
    """Under its lock. Returns whether anything was news, and whether every table is over."""
    rows = Placing.objects.filter(entrant__tournament=tournament, round=tournament.round)
    by_table: dict[str, list[Placing]] = defaultdict(list)
    for placing in rows.select_related("entrant").order_by("seat"):
        by_table[placing.table_id].append(placing)
    tables = tournament.tables.filter(code__in=by_table).only("version", "status", "tournament")
    unread = [
        table.code
        for table in tables
        if by_table[table.code][0].read_at_version != (table.version if table.is_over else None)
    ]
    for code, state in load_all(unread).items():
        _read(state, by_table[code])
    all_over = all(placings[0].read_at_version is not None for placings in by_table.values())
    return bool(unread), all_over


def _read(state: TableState, placings: list[Placing]) -> None:
    game, is_over = state.game, state.table.is_over
    moved = _who_moved(state) if game and is_over else set()
    for placing, seat in zip(placings, state.seats, strict=True):
        placing.read_at_version = state.table.version if is_over else None
        placing.place, placing.score, placing.sixtieths = None, 0, 0
        if game and is_over:
            placing.place = game.place_of(seat.number)
            placing.score = game.standings[seat.number].score
            if seat.number in moved and seat.number not in game.resigned:
                placing.sixtieths = earned(placing.place, len(placings))
            _note_if_absent(placing.entrant, seat)
        placing.save(update_fields=_RESULT)


def _who_moved(state: TableState) -> set[int | None]:
    if isinstance(state.game, Pad):
        return {seat for seat, standing in enumerate(state.game.standings) if standing.turns}
    moves = (event for event in events_of(state.table) if event["type"] in ("rolled", "banked"))
    return {event["seat"] for event in moves if event.get("by") == "player"}


def _note_if_absent(entrant: Entrant, seat: Seat) -> None:
    gone = seat.away_since and not (entrant.back_at and entrant.back_at >= seat.away_since)
    if gone and entrant.state == Entrant.State.IN:
        entrant.state = Entrant.State.ABSENT
        entrant.save(update_fields=["state"])
