"""Seating a round at its tables."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from games.engine import Rules
from games.models import Entrant, Placing, Status, Tournament
from games.runtime.site_clock import Now
from games.tables.commands.base import Command
from games.tables.draft import Draft
from games.tables.edits import looks, playing, seating
from games.tables.kinds.tournament import TournamentPad, TournamentTable
from games.tables.opening import open_with
from games.tables.setup import Setup, blank_table
from games.tables.storage.in_bulk import make_final
from games.tournaments import standings
from games.tournaments.seating import seat_round

_Ids = tuple[int, ...]


@dataclass
class _SeatEntrants(Command):
    entrants: list[Entrant]

    def edit(self, draft: Draft) -> None:
        wearers = {}
        for entrant in self.entrants:
            assert entrant.player is not None
            seat = seating.add_seat(draft, entrant.name)
            seat.player_id, seat.kind = entrant.player.pk, entrant.player.kind
            seat.arrived = draft.kind.real_dice
            wearers[entrant.pk] = seat, entrant.player
        # Of two with one colour, the first to join keeps it in every round.
        looks.dress_as_elsewhere(draft, [wearers[entry] for entry in sorted(wearers)])
        if draft.kind.real_dice:
            playing.start(draft)


def search_ahead(tournament: Tournament) -> None:
    """Make the slow search before taking the lock. `next_tables` then finds it in the cache."""
    next_tables(tournament)


def next_tables(tournament: Tournament) -> list[list[Entrant]]:
    """Who sits with whom in the next round. Empty if fewer than two are there."""
    placings = standings.placings_in(tournament)
    entrants = {entrant.pk: entrant for entrant in tournament.entrants.select_related("player")}
    ranked = (standing.entrant for standing in standings.ranked(entrants.values(), placings))
    there = tuple(entrant.pk for entrant in ranked if entrant.state == Entrant.State.IN)
    if len(there) < 2:
        return []
    earlier = defaultdict(list)
    for placing in placings:
        earlier[placing.table_id].append(placing.entrant_id)
    seed = f"{tournament.code} {tournament.created_at.timestamp()} {tournament.round}"
    tables = _searched(there, tuple(map(tuple, earlier.values())), tournament.table_size, seed)
    return [[entrants[pk] for pk in table] for table in tables]


@lru_cache(maxsize=16)
def _searched(there: _Ids, earlier: tuple[_Ids, ...], size: int, seed: str) -> list[list[int]]:
    return seat_round(there, earlier, size, Random(seed))


def lock_tables(tournament: Tournament) -> None:
    """So that no correction comes between reading the round and closing it."""
    list(tournament.tables.filter(final=False).select_for_update(no_key=True).values("pk"))


def open_round(tournament: Tournament, tables: list[list[Entrant]], now: Now) -> None:
    make_final(tournament.code)
    tournament.status, tournament.round = Status.PLAYING, tournament.round + 1
    tournament.between_rounds, tournament.paused, tournament.next_round_at = False, False, None
    kind = TournamentPad if tournament.real_dice else TournamentTable
    rules, clock, placings = Rules(**tournament.rules), tournament.decision_seconds, []
    for number, entrants in enumerate(tables, start=1):
        blank = blank_table(
            Setup(rules, len(entrants), decision_seconds=clock, kind=kind.name), now
        )
        blank.table.tournament_id = tournament.code
        code = open_with(blank, _SeatEntrants(entrants), now).table.code
        where = {"round": tournament.round, "table_id": code, "table_number": number}
        placings += [Placing(entrant=e, seat=seat, **where) for seat, e in enumerate(entrants)]
    Placing.objects.bulk_create(placings)
