"""Points, tie-breaks and places. Points are in sixtieths, so that they compare exactly."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from games.models import Entrant, Placing, Tournament

# Any table of up to seven divides it evenly.
POINT = 60


@dataclass
class Standing:
    entrant: Entrant
    # In the order of their rounds.
    placings: list[Placing] = field(default_factory=list)
    sixtieths: int = 0
    opponents_sixtieths: int = 0
    score: int = 0
    place: int = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.sixtieths, self.opponents_sixtieths, self.score

    @property
    def points(self) -> float:
        return self.sixtieths / POINT

    @property
    def opponents_points(self) -> float:
        return self.opponents_sixtieths / POINT


def earned(place: int, seats: int) -> int:
    return POINT * (seats - place) // (seats - 1)


def placings_in(tournament: Tournament) -> list[Placing]:
    placings = Placing.objects.filter(entrant__tournament=tournament)
    return list(placings.order_by("round", "table_number", "seat"))


def standings_of(tournament: Tournament) -> list[Standing]:
    # In this order, so that every placing has its entrant.
    placings = placings_in(tournament)
    return ranked(tournament.entrants.all(), placings)


def ranked(entrants: Iterable[Entrant], placings: Iterable[Placing]) -> list[Standing]:
    """Best first. Someone who was removed is left out, but still counts as an opponent."""
    standings = {entrant.pk: Standing(entrant) for entrant in entrants}
    meetings = defaultdict(list)
    for placing in placings:
        standing = standings[placing.entrant_id]
        standing.placings.append(placing)
        if placing.place is not None:
            standing.sixtieths += placing.sixtieths
            standing.score += placing.score
            meetings[placing.table_id].append(standing)
    for table in meetings.values():
        everyones = sum(standing.sixtieths for standing in table)
        for standing in table:
            standing.opponents_sixtieths += everyones - standing.sixtieths
    shown = [s for s in standings.values() if s.entrant.state != Entrant.State.REMOVED]
    shown.sort(key=lambda standing: standing.merit, reverse=True)
    places: dict[tuple[int, int, int], int] = {}
    for place, standing in enumerate(shown, start=1):
        standing.place = places.setdefault(standing.merit, place)
    return shown
