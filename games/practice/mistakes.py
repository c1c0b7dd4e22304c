"""Making cards of a player's own costly decisions. The work waits until they come to practise."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from django.db import transaction
from django.utils import timezone

from farkelsite.accounts.models import Player
from games.analysis import reviews
from games.engine import Bank, Move, Roll, replay
from games.jobs.queue import job
from games.models import Card, JobLane, Question, SearchedGame, Status, Table
from games.practice.problems import Problem
from games.protocol.refusals import RateLimited
from games.runtime.site_advisor import advisor_for
from games.tables.changes import Tables
from games.tables.edits.membership import person_in
from games.tables.output.records import events_of
from games.tables.state import TableState
from games.tables.storage.loading import load

LATEST_GAMES = 20
# Showing a question queues at most so many searches, so a first visit does not fill the lane.
_GAMES_AT_ONCE = 3


def own_seats(state: TableState, player: Player) -> list[int]:
    """Not those of other people on the same device."""
    return [seat.number for seat in state.seats if person_in(state, seat) == player.pk]


def search_latest_games(player: Player, address: str) -> bool:
    """Says whether any is still to be searched. Over the limit, those wait for another visit."""
    over = (Status.FINISHED, Status.ABANDONED)
    seats = player.seats.filter(local=False, real_dice=False, table__status__in=over)
    played = seats.filter(table__started_at__isnull=False).order_by("-pk")
    latest = Table.objects.filter(code__in=played.values("table")[:LATEST_GAMES])
    unsearched = latest.exclude(code__in=player.searched_games.values("table"))
    tables = unsearched.order_by("-ended_at").only("event_count")[:_GAMES_AT_ONCE]
    with suppress(RateLimited):
        for table in tables:
            ask_for(table, player, address)
    return bool(tables)


def ask_for(table: Table, player: Player, address: str, *, waiting: bool = False) -> None:
    """Someone who is `waiting` goes before the searches that nobody sees. Raises `RateLimited`."""
    ids = {"code": table.code, "player": str(player.pk)}
    if not find_mistakes.is_pending(**ids):
        reviews.REVIEWED_EVENTS.check(address)
        reviews.REVIEWED_EVENTS.charge(address, table.event_count)
        now = timezone.now()
        find_mistakes.enqueue_at(now - reviews.HEAD_START if waiting else now, **ids)


@job("find_mistakes", JobLane.HEAVY)
def find_mistakes(tables: Tables, code: str, player: str) -> None:
    wanted_by = Player.objects.filter(pk=player, is_active=True)
    if (person := wanted_by.first()) is None:
        return
    state = load(code)
    found = list(_mistakes(state, own_seats(state, person)))
    with transaction.atomic():
        # Locked, so that nothing is left behind for someone who has just logged in or left.
        if not wanted_by.select_for_update(no_key=True):
            return
        for event, problem, played in found:
            fields = problem.as_fields(played)
            question, _ = Question.objects.get_or_create(
                table_id=code, event=event, defaults=fields
            )
            Card.objects.get_or_create(
                player=person, question=question, defaults={"due_at": timezone.now()}
            )
        SearchedGame.objects.get_or_create(player=person, table_id=code)


def _mistakes(state: TableState, seats: list[int]) -> Iterator[tuple[int, Problem, Move]]:
    """Each has the game as it stood before the move, and so nothing of the dice that followed."""
    if not seats or not (review := reviews.work_out(state).codes):
        return
    decisions = (made for seat in seats for made in review["seats"][seat]["decisions"])
    costly = {made["n"] for made in decisions if made.get("cost")}
    advisor = advisor_for(state.rules)
    for before, step in pairwise(replay(state.rules, events_of(state.table))):
        if (event := step.events[0]["n"]) in costly and isinstance(step.action, Roll | Bank):
            problem = Problem.solved(before.game, advisor)
            if not problem.is_right(step.action):
                yield event, problem, step.action
