"""What a tournament leaves behind: its games, and its standings as a file."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Placing, Tournament
from games.tournaments.standings import POINT, Standing, standings_of
from games.web.spreadsheets import as_text, csv_of
from games.web.tournaments.finding import of_tournament

_COLUMNS = ("place", "player", "points", "opponents_points", "score")
_DECIMALS = 3


def games_by_round(tournament: Tournament) -> dict[int, list[list[Placing]]]:
    """Each game's placings, the winner's first."""
    placings = Placing.objects.filter(entrant__tournament=tournament)
    placings = placings.select_related("entrant__player")
    tables = defaultdict(list)
    for placing in placings.order_by("round", "table_number", "place", "seat"):
        tables[placing.table_id].append(placing)
    rounds = defaultdict(list)
    for table in tables.values():
        rounds[table[0].round].append(table)
    return dict(rounds)


@never_cache
@require_safe
@of_tournament
def games(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """A part of the tournament's page, for one that was opened before the end."""
    return render(request, "tournaments/games.html", {"rounds": games_by_round(tournament)})


@never_cache
@require_safe
@of_tournament
def standings_file(_request: HttpRequest, tournament: Tournament) -> HttpResponse:
    columns = [*_COLUMNS, *(f"round_{n + 1}" for n in range(tournament.round))]
    filename = f"farkel-{tournament.code}-standings.csv"
    return HttpResponse(
        csv_of(columns, map(_row, standings_of(tournament))),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{filename}"'},
    )


def _row(standing: Standing) -> dict[str, object]:
    played = (placing for placing in standing.placings if placing.place)
    return {
        "place": standing.place,
        "player": as_text(standing.entrant.name),
        "points": round(standing.points, _DECIMALS),
        "opponents_points": round(standing.opponents_points, _DECIMALS),
        "score": standing.score,
        **{f"round_{p.round}": round(p.sixtieths / POINT, _DECIMALS) for p in played},
    }
