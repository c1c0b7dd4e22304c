"""Keeping careers and rivalries equal to the sum of the results behind them."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import permutations
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, Max, Q, Sum

from games.careers import ladder
from games.models import Career, Result, Rivalry, Table
from games.tables.state import TableState

_SUMMED = ("turns", "farkels", "banked", "decisions", "errors")
_OPEN_TOURNAMENT = Q(table__tournament__isnull=False, table__tournament__public=True)


def lock_careers(players: Collection[UUID]) -> dict[UUID, Career]:
    """Always in the same order, so that two games that end together cannot deadlock."""
    Career.objects.bulk_create([Career(pk=pk) for pk in sorted(players)], ignore_conflicts=True)
    locked = Career.objects.select_for_update().filter(pk__in=players).order_by("pk")
    return {career.pk: career for career in locked}


def add_game(careers: dict[UUID, Career], results: Sequence[Result], state: TableState) -> None:
    bot = ladder.opponent_at(state)
    for result in results:
        career = careers[result.player_id]
        career.games += 1
        career.finished += result.place is not None
        career.wins += result.place == 1
        career.best_turn = max(career.best_turn, result.best_turn)
        if bot and result.place:
            ladder.add_game(career, bot, won=result.place == 1)
        for field in _SUMMED:
            setattr(career, field, getattr(career, field) + getattr(result, field))
    # One statement for them all, and far less work for Django than `bulk_update`.
    Career.objects.bulk_create(
        careers.values(),
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["games", "finished", "wins", "best_turn", "against_bots", *_SUMMED],
    )
    places = {result.player_id: result.place for result in results if result.place}
    if len(places) > 1:
        _add_to_rivalries(places, state.table)


def _add_to_rivalries(places: dict[UUID, int], table: Table) -> None:
    assert table.ended_at is not None
    known = Rivalry.objects.filter(player__in=places, rival__in=places)
    so_far = {(row.player_id, row.rival_id): row for row in known}
    private = not (table.public or (table.tournament and table.tournament.public))
    rows = []
    for player, rival in permutations(places, 2):
        row = Rivalry(player_id=player, rival_id=rival, played_at=table.ended_at)
        before = so_far.get((player, rival), row)
        won = places[player] < places[rival]
        row.ahead, row.behind = before.ahead + won, before.behind + (not won)
        row.private = before.private or private
        rows.append(row)
    _save_rivalries(rows)


def _save_rivalries(rows: list[Rivalry]) -> None:
    Rivalry.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["player", "rival"],
        update_fields=["ahead", "behind", "played_at", "private"],
    )


@transaction.atomic
def inherit(heir: UUID, guest: UUID) -> None:
    """Give `heir` the guest's results, but for games that both played, and count afresh."""
    theirs = Result.objects.filter(player=guest)
    if not theirs.exists():
        return
    rivals = Rivalry.objects.filter(player=guest).values_list("rival", flat=True)
    lock_careers({heir, guest, *rivals})
    theirs.filter(table__results__player=heir).delete()
    theirs.update(player=heir)
    forget(guest)
    _recount(heir)


def forget(player: UUID) -> None:
    Result.objects.filter(player=player).delete()
    Rivalry.objects.filter(Q(player=player) | Q(rival=player)).delete()
    Career.objects.filter(pk=player).delete()


def _recount(player: UUID) -> None:
    results = Result.objects.filter(player=player)
    totals = results.aggregate(
        games=Count("pk"),
        finished=Count("place"),
        wins=Count("pk", filter=Q(place=1)),
        best_turn=Max("best_turn", default=0),
        **{field: Sum(field, default=0) for field in _SUMMED},
    )
    Career.objects.filter(pk=player).update(**totals, against_bots=ladder.recounted(player))
    meetings = (
        results.filter(place__isnull=False)
        .values_list("table__results__player")
        .annotate(
            ahead=Count("pk", filter=Q(place__lt=F("table__results__place"))),
            behind=Count("pk", filter=Q(place__gt=F("table__results__place"))),
            latest=Max("ended_at"),
            in_private=Count("pk", filter=Q(table__public=False) & ~_OPEN_TOURNAMENT),
        )
    )
    rows = []
    for rival, ahead, behind, latest, in_private in meetings:
        if rival != player:
            rivalry = partial(Rivalry, played_at=latest, private=bool(in_private))
            rows.append(rivalry(player_id=player, rival_id=rival, ahead=ahead, behind=behind))
            rows.append(rivalry(player_id=rival, rival_id=player, ahead=behind, behind=ahead))
    _save_rivalries(rows)
