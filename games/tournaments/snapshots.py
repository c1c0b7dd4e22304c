"""A tournament, and its tables' scores, as clients see them."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, cast

from games.engine import Rules
from games.models import Table, Tournament
from games.protocol import shapes
from games.runtime.site_clock import Now
from games.tables.output.snapshots import rules_json, seats_of
from games.tables.state import TableState
from games.tables.storage.loading import states_of
from games.tournaments import progress, standings
from games.tournaments.standings import Standing


def snapshot_of(tournament: Tournament, now: Now) -> shapes.Tournament:
    tables, rows = _rows(tournament, tournament.version)
    return {
        "code": tournament.code,
        "version": tournament.version,
        "name": tournament.name,
        "status": cast(shapes.Status, tournament.status),
        "kind": "pad" if tournament.real_dice else "live",
        "organiser": str(tournament.organiser_id),
        "rules": rules_json(Rules(**tournament.rules)),
        "table_size": tournament.table_size,
        "rounds": tournament.rounds,
        "decision_seconds": tournament.decision_seconds,
        "public": tournament.public,
        "starts_at": tournament.starts_at.isoformat() if tournament.starts_at else None,
        "round": tournament.round,
        "tables": tables,
        "between_rounds": tournament.between_rounds,
        "paused": tournament.paused,
        "seconds_left": progress.seconds_left(tournament, now),
        "standings": rows,
    }


@lru_cache(maxsize=64)
def _rows(
    tournament: Tournament, _version: int
) -> tuple[list[str], list[shapes.TournamentStanding]]:
    """Cached by version, since all its players ask at once. Callers must not alter the result."""
    placings = [p for p in standings.placings_in(tournament) if p.round <= tournament.round]
    seated = {p.entrant_id: p.table_id for p in placings if p.round == tournament.round}
    ranked = standings.ranked(tournament.entrants.select_related("player"), placings)
    rows = [_row(standing, seated.get(standing.entrant.pk)) for standing in ranked]
    return list(dict.fromkeys(seated.values())), rows


def _row(standing: Standing, table: str | None) -> shapes.TournamentStanding:
    entrant, look = standing.entrant, standing.entrant.look
    return {
        "id": entrant.pk,
        "player": str(entrant.player_id) if entrant.player_id else None,
        "name": entrant.name,
        "colour": look.colour,
        "avatar": look.avatar,
        "place": standing.place,
        "points": standing.points,
        "opponents_points": standing.opponents_points,
        "score": standing.score,
        "state": cast(Any, entrant.state),
        "table": table,
    }


def scores_at(codes: Collection[str]) -> dict[str, shapes.TournamentTable]:
    return {
        state.table.code: {
            "code": state.table.code,
            "status": cast(shapes.Status, state.table.status),
            "mover": state.mover.number if state.mover else None,
            "seats": [_seat(state, seat) for seat in seats_of(state)],
        }
        for state in states_of(Table.objects.filter(code__in=codes), seats_only=True)
    }


def _seat(state: TableState, seat: shapes.Seat) -> shapes.TournamentSeat:
    game = state.game
    return {
        "player": seat["player"],
        "name": seat["name"],
        "colour": seat["colour"],
        "avatar": seat["avatar"],
        "score": seat["score"],
        "place": game.place_of(seat["seat"]) if game and state.table.is_over else None,
        "resigned": seat["resigned"],
        "away": seat["away"],
    }
