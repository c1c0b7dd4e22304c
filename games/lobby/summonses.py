"""The tables that wait for a player who is on another page.

They are read only for such players, so a move at a table does nothing for them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Value

from games.lobby import tournaments
from games.lobby.presence import Presence
from games.models import Seat, SeatRequest, Status, Table
from games.protocol import shapes
from games.runtime.site_clock import Now
from games.tables.edits import hosting
from games.tables.kinds.base import KINDS, Kind
from games.tables.kinds.quick import arrive_by
from games.tables.state import TableState
from games.tables.storage.loading import states_of


class Summons(NamedTuple):
    """Equal for as long as there is nothing new to say."""

    code: str
    reason: shapes.SummonsReason
    # Tells this turn, nudge or absence from the next.
    occasion: str
    # In site time.
    answer_by: datetime | None
    others: tuple[str, ...]
    connected: bool
    where: tournaments.Whereabouts | None


@dataclass
class Callers:
    """What may come to wait for a player, by code."""

    tables: dict[str, Kind] = field(default_factory=dict)
    # The round that each of their tournaments is in. The next brings another table.
    rounds: dict[str, int] = field(default_factory=dict)


def callers_of(players: Collection[str]) -> dict[str, Callers]:
    """By player. It is one query, so that a round seated meanwhile is not missed."""
    others = Seat.objects.filter(table=OuterRef("table"), player__isnull=False)
    # A game against bots waits for good, unless it has a clock.
    may_wait = (
        Q(table__status=Status.WAITING)
        | Q(table__decision_seconds__isnull=False)
        | Exists(others.exclude(player=OuterRef("player")))
    )
    seats = Seat.objects.filter(may_wait, player__in=players, unfinished=True).order_by()
    asked = SeatRequest.objects.filter(player__in=players, declined=False)
    entries = tournaments.open_entries().filter(player__in=players).order_by()
    columns = ("player", "table", "table__kind", Value(0))
    rows = seats.values_list(*columns).union(
        asked.values_list(*columns),
        entries.values_list("player", "tournament", Value(""), "tournament__round"),
    )
    found: dict[str, Callers] = defaultdict(Callers)
    for player, code, kind, round_number in rows:
        if kind:
            found[str(player)].tables[code] = KINDS[kind]
        else:
            found[str(player)].rounds[code] = round_number
    return found


def worth_reading(tables: Mapping[str, Kind], presence: Presence) -> set[str]:
    """A game over days calls only while someone is there. Otherwise a notification does."""
    return {code for code, k in tables.items() if k.played_together or presence.visitors(code)}


def from_tables(codes: Collection[str], presence: Presence, now: Now) -> dict[str, list[Summons]]:
    """By player, the most pressing first.

    With no clock and nobody there, a table calls nobody, unless it is a tournament's.
    """
    visited = [code for code in codes if presence.visitors(code)]
    ticking = Q(code__in=codes, status=Status.PLAYING, decision_seconds__isnull=False)
    calling = Q(code__in=visited) | ticking | Q(code__in=codes, tournament__isnull=False)
    tables = Table.objects.live().filter(calling).order_by("-created_at")
    states = states_of(tables, seats_only=True)
    places = tournaments.whereabouts_by_code(state.table for state in states)
    found = defaultdict(list)
    for state in states:
        code = state.table.code
        for player, summons in _from_table(state, presence.visitors(code), places.get(code), now):
            found[player].append(summons)
    for summonses in found.values():
        summonses.sort(key=lambda s: (s.answer_by is None, s.answer_by, s.reason == "started"))
    return found


def _from_table(
    state: TableState, visitors: set[str], where: tournaments.Whereabouts | None, now: Now
) -> Iterator[tuple[str, Summons]]:
    players = {str(seat.player_id) for seat in state.people}
    clock_runs = state.table.decision_seconds and not state.waits_for_people
    for player in players:
        awaited = where or clock_runs or players & visitors - {player}
        if awaited and (why := _why(state, player, now)):
            others = tuple(seat.name for seat in state.seats if str(seat.player_id) != player)
            yield player, Summons(state.table.code, *why, others, player in visitors, where)


def _why(
    state: TableState, player: str, now: Now
) -> tuple[shapes.SummonsReason, str, datetime | None] | None:
    """The first fields of a `Summons`, if there is cause for one."""
    table, game, mover = state.table, state.game, state.mover
    if str(table.host_id) == player and (replaced_at := hosting.replaced_at(state)):
        return "host", f"{table.nudged_at}", replaced_at
    if str(table.host_id) == player and _lacks_only_the_start(state, now):
        return "host", "full", None
    seats = [seat for seat in state.people if str(seat.player_id) == player]
    if game is None and table.tournament_id:
        return "round", "", None if seats[0].arrived else arrive_by(table)
    if game is None or mover is None or table.paused:
        return None
    if away_since := next((seat.away_since for seat in seats if seat.away_since), None):
        return "stand_in", f"{away_since}", None
    turns = sum(game.standings[seat.number].turns for seat in seats)
    if table.tournament_id and state.kind.real_dice:
        return None if turns else ("round", "", None)
    if mover not in seats or state.kind.real_dice:
        return None if turns or not state.kind.played_together else ("started", "", None)
    if table.stand_in:
        return "stand_in", f"{turns}", None
    due = state.kind.countdown(state) if state.kind.played_together else None
    return "turn", f"{turns} {table.nudged_at}", due.at if due else None


def _lacks_only_the_start(state: TableState, now: Now) -> bool:
    """Whether the room is full and will not start by itself, as after a late challenge."""
    full = state.game is None and len(state.seats) == state.table.max_seats
    return full and not state.kind.real_dice and not state.kind.starts_itself(state, now)
