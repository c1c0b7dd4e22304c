"""Writing down what a game meant for each of its players."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from farkelsite.accounts.models import Player
from games.careers import ratings, totals
from games.careers.review_statistics import count_errors
from games.engine import Event, Game
from games.jobs.queue import job
from games.models import JobLane, Result, Seat, Table
from games.tables.changes import Tables
from games.tables.draft import Draft
from games.tables.edits.membership import person_in
from games.tables.output.records import events_of
from games.tables.state import TableState
from games.tables.storage.loading import states_of
from games.tables.subscriptions import Happening, subscribe


def _counts(state: TableState) -> bool:
    """A game played alone would be a win for nothing."""
    return bool(state.game) and state.kind.has_results and len(state.seats) > 1


@subscribe(Happening.ENDED, when=_counts)
def game_ended(draft: Draft) -> None:
    assert draft.game is not None
    if draft.table.rated and draft.game.winner is not None:
        ratings.rate(draft)
    record_results.enqueue(code=draft.table.code)


@job("record_results", JobLane.PROMPT)
@transaction.atomic
def record_results(tables: Tables, code: str) -> None:
    # Locked, so that a guest who is logging in hands over either their seat or its result.
    table = Table.objects.select_for_update(no_key=True).get(code=code)
    if Result.objects.filter(table=code).exists():
        return
    [state] = states_of([table])
    assert state.game is not None
    own_seats = {who: s for s in reversed(state.seats) if (who := person_in(state, s))}
    remaining = Player.objects.filter(pk__in=own_seats, deleted_at=None)
    careers = totals.lock_careers(list(remaining.values_list("pk", flat=True)))
    events, seats = events_of(table), {player: own_seats[player] for player in careers}
    results = [_result(table, player, seat, state.game, events) for player, seat in seats.items()]
    Result.objects.bulk_create(results)
    totals.add_game(careers, results, state)
    # A guest has no profile to show errors on, so their games wait until they sign up.
    if any(seat.kind != "guest" for seat in seats.values()):
        count_errors.enqueue(code=code)


def _result(table: Table, player: UUID, seat: Seat, game: Game, events: Sequence[Event]) -> Result:
    assert table.ended_at is not None
    own = [e for e in events if e["seat"] == seat.number and e.get("by") == "player"]
    banks = [event["points"] for event in own if event["type"] == "banked"]
    farkels = sum(event["type"] == "farkel" for event in own)
    return Result(
        player_id=player,
        table_id=table.code,
        seat=seat.number,
        ended_at=table.ended_at,
        score=game.standings[seat.number].score,
        place=None if game.winner is None else game.place_of(seat.number),
        resigned=seat.number in game.resigned,
        turns=len(banks) + farkels,
        farkels=farkels,
        banked=sum(banks),
        best_turn=max(banks, default=0),
        rating_before=seat.rating and seat.rating["before"],
        rating_after=seat.rating and seat.rating["after"],
    )
