"""A game's record: all that is needed to replay it and, once it is over, to check its dice."""

from farkelsite.http.lines import begin_long_reply
from games.engine import Event, commitment_to
from games.engine.records.first_release import as_first_released
from games.engine.records.reading import RECORD_FORMAT
from games.models import Change, Table
from games.protocol import shapes
from games.tables.output.snapshots import seats_of
from games.tables.state import TableState

# An ordinary game has a few hundred.
_MANY_EVENTS = 1000


def queue_if_long(events: int) -> None:
    """Have a request wait its turn if it is about to work on many events. Raises `Busy`."""
    if events > _MANY_EVENTS:
        begin_long_reply()


def events_of(table: Table, first: int = 0) -> list[Event]:
    """The events from number `first` up to this version of the table."""
    if first >= table.event_count:
        return []
    queue_if_long(table.event_count - first)
    changes = Change.objects.filter(table=table, version__lte=table.version, event_count__gt=first)
    batches = changes.order_by("version").values_list("events", flat=True)
    return [event for batch in batches for event in batch if event["n"] >= first]


def record_of(state: TableState, first: int = 0) -> shapes.GameRecord:
    table, game = state.table, state.game
    # Wherever it can be, so that 0.1.0's `farkel verify` still passes it.
    first_rules = as_first_released(state.rules) if state.kind.first_released else None
    named_first = not state.kind.draws_for_first or table.last_starter is not None
    return {
        "format": 1 if first_rules else RECORD_FORMAT,
        "code": table.code,
        "rules": first_rules or state.rules.to_json(),
        "seats": [_recorded(seat) for seat in seats_of(state)],
        "winner": game.winner if game else None,
        "commitment": commitment_to(bytes.fromhex(table.secret)),
        "seeds": table.seeds,
        "first": game.first if game and named_first else None,
        "secret": table.secret if state.kind.reveals_secret(table) else None,
        "events": events_of(table, first),
    }


def _recorded(seat: shapes.Seat) -> shapes.RecordSeat:
    return {
        "seat": seat["seat"],
        "player": seat["player"],
        "name": seat["name"],
        "bot": seat["bot"],
        "score": seat["score"],
        "place": seat["place"],
    }
