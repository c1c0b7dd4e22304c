"""Who sits where, and who is host."""

from collections.abc import Iterable
from itertools import count

from farkelsite.accounts.models import Player
from farkelsite.text import folded
from games.engine import TableFull
from games.models import Seat, Status
from games.strategy.bots import Level
from games.tables.refusals import Barred, NoSuchPlayer
from games.tables.state import TableState

_BOT_NAMES = {"easy": "Easy Bot", "steady": "Steady Bot", "expert": "Expert Bot"}


def sit(state: TableState, player: Player, seed: str | None = None) -> Seat:
    state.require_status(Status.WAITING)
    if seat := state.seat_of(player):
        return seat
    table = state.table
    if str(player.pk) in table.barred:
        raise Barred
    former = next((p["seat"] for p in table.expected if p["player"] == str(player.pk)), None)
    seat = _add_seat(state, player.name, former)
    seat.player, seat.kind, seat.seed = player, player.kind, seed or ""
    if table.host_id is None and not table.quick:
        table.host = player
    return seat


def seat_bot(state: TableState, level: Level, number: int | None = None) -> None:
    state.require_status(Status.WAITING)
    _add_seat(state, _BOT_NAMES[level], number).bot = level


def expect(state: TableState, people: Iterable[Seat]) -> None:
    """Keep these people's places round the table, and say who is still missing."""
    state.table.expected = [
        {"player": str(seat.player_id), "name": seat.name, "seat": seat.number} for seat in people
    ]


def give_seed(state: TableState, player: Player, seed: str) -> None:
    seat = state.require_seat(player)
    state.require_status(Status.WAITING)
    seat.seed = seat.seed or seed


def arrive(state: TableState, player: Player) -> None:
    """A matched player has connected. The last to do so starts the count to the first roll."""
    seat = state.seat_of(player)
    if seat and not seat.arrived and state.table.status == Status.WAITING:
        seat.arrived = True
        if all(other.arrived for other in state.seats):
            state.table.waiting_since = state.now


def vacate(state: TableState, seat: Seat) -> None:
    state.require_status(Status.WAITING)
    pass_on_host(state, seat)
    state.seats.remove(seat)
    state.table.waiting_since = state.now


def remove(state: TableState, seat_id: int) -> None:
    seat = next((seat for seat in state.seats if seat.pk == seat_id), None)
    if seat is None:
        raise NoSuchPlayer
    vacate(state, seat)


def bar(state: TableState, player: Player) -> None:
    """Someone in a game that has started plays on, but in silence."""
    if str(player.pk) not in state.table.barred:
        state.table.barred.append(str(player.pk))
    if state.table.status == Status.WAITING and (seat := state.seat_of(player)):
        vacate(state, seat)


def pass_on_host(state: TableState, leaving: Seat) -> None:
    """If `leaving` is the host's seat, the next person round the table becomes host."""
    if leaving.player_id and leaving.player_id == state.table.host_id:
        others = [seat for seat in state.people if seat.player_id != leaving.player_id]
        others.sort(key=lambda seat: seat.number < leaving.number)
        state.table.host_id = others[0].player_id if others else None


def distinct_name(name: str, seats: Iterable[Seat]) -> str:
    taken = {folded(seat.name) for seat in seats}
    candidates = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(candidate for candidate in candidates if folded(candidate) not in taken)


def _add_seat(state: TableState, name: str, number: int | None) -> Seat:
    table = state.table
    if len(state.seats) >= table.max_seats:
        raise TableFull
    if number is None:
        taken = [seat.number for seat in state.seats] + [p["seat"] for p in table.expected]
        number = max(taken, default=-1) + 1
    seat = Seat(table=table, number=number, name=distinct_name(name, state.seats))
    state.seats = sorted([*state.seats, seat], key=lambda seat: seat.number)
    table.waiting_since = state.now
    return seat
