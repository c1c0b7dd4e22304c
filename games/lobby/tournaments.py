"""What the rest of the site shows of tournaments, each read with one query."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from farkelsite.accounts.models import Player
from games.models import Entrant, Placing, Status, Table, Tournament

LISTED = 6
OWN_SHOWN = 12


class Whereabouts(NamedTuple):
    """Where a table is in its tournament."""

    tournament: Tournament
    round: int
    number: int


def whereabouts_of(table: Table) -> Whereabouts | None:
    return whereabouts_by_code([table]).get(table.code)


def whereabouts_by_code(tables: Iterable[Table]) -> dict[str, Whereabouts]:
    """It makes no query if none of them is a tournament's."""
    codes = [table.code for table in tables if table.tournament_id]
    placings = Placing.objects.filter(table__in=codes, seat=0)
    return {
        placing.table_id: Whereabouts(
            placing.entrant.tournament, placing.round, placing.table_number
        )
        for placing in placings.select_related("entrant__tournament")
    }


def open_entries() -> QuerySet[Entrant]:
    """Those that may be seated again. Someone who is absent may come back on another page."""
    return Entrant.objects.filter(
        state__in=Entrant.STAYING,
        tournament__status__in=[Status.WAITING, Status.PLAYING],
    )


def rounds_of(codes: Collection[str]) -> dict[str, int]:
    """The current round of each of these tournaments that is not over."""
    return dict(Tournament.objects.live().filter(code__in=codes).values_list("code", "round"))


def size_of(tournament: str = "pk") -> Coalesce:
    """An annotation: how many are in the standings of the tournament that this field names."""
    entrants = Entrant.objects.filter(tournament=OuterRef(tournament))
    counted = entrants.exclude(state=Entrant.State.REMOVED).order_by().values("tournament")
    return Coalesce(Subquery(counted.annotate(size=Count("pk")).values("size")), 0)


def own(player: Player) -> list[Tournament]:
    """The unfinished ones that they play in or organise."""
    entered = open_entries().filter(player=player).order_by().values("tournament")
    organised = Tournament.objects.live().filter(organiser=player).values("code")
    return _liveliest(Tournament.objects.filter(code__in=entered.union(organised)), OWN_SHOWN)


def listed(besides: Iterable[Tournament]) -> list[Tournament]:
    public = Tournament.objects.live().filter(public=True, organiser__is_active=True)
    return _liveliest(public.exclude(code__in=[each.code for each in besides]), LISTED)


def _liveliest(tournaments: QuerySet[Tournament], most: int) -> list[Tournament]:
    return list(tournaments.annotate(size=size_of()).order_by("-changed_at", "code")[:most])
