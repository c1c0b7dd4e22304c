"""Moving a tournament on. Each step is worked out afresh from the database, under its row's lock.

So a step that runs twice, late, or on two processes at once neither skips a round nor repeats one.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.jobs.queue import job
from games.models import Entrant, JobLane, Placing, Status, Tournament
from games.runtime.site_clock import Now
from games.tables.changes import Tables
from games.tables.commands.from_the_site import DropByOrganiser, EndByOperator, EndByOrganiser
from games.tables.draft import Draft
from games.tables.state import TableState
from games.tables.storage.in_bulk import make_final
from games.tables.subscriptions import Happening, subscribe
from games.tournaments import results, rounds, standings

# Scaled by FARKEL_PACE.
BREAK = timedelta(seconds=30)
# A tournament with no round in play is closed after so long without a change.
IDLE_LIFE = timedelta(days=30)
# With real dice, the last round can be corrected for so long after the end.
LAST_CORRECTIONS = timedelta(days=1)
# The least wait for an alarm. Site time stands still in an outage, so it may ring early.
_LOOK_AGAIN_AFTER = timedelta(seconds=0.25)


def _in_a_tournament(state: TableState) -> str | None:
    return state.table.tournament_id


@subscribe(Happening.ENDED, when=_in_a_tournament)
@subscribe(Happening.ENDING_UNDONE, when=_in_a_tournament)
def table_ended(draft: Draft) -> None:
    """Only a job, since whoever has the tournament's lock may be waiting for this table's."""
    advance_tournament.enqueue(code=draft.table.tournament_id or "")


def _in_first_turns(state: TableState) -> bool:
    game = state.game if _in_a_tournament(state) else None
    return bool(game and all(standing.turns <= 1 for standing in game.standings))


@subscribe(Happening.TURN_PASSED, when=_in_first_turns)
def first_turn_passed(draft: Draft) -> None:
    """Someone who was removed too early to resign may be able to now."""
    if _seats_of_the_removed().filter(table_id=draft.table.code).exists():
        advance_tournament.enqueue(code=draft.table.tournament_id or "")


def _seats_of_the_removed() -> QuerySet[Placing]:
    return Placing.objects.filter(entrant__state=Entrant.State.REMOVED, table__ended_at=None)


@job("advance_tournament", JobLane.PROMPT)
def advance_tournament(tables: Tables, code: str) -> None:
    advance(tables, code)


@job("wake_tournament", JobLane.PROMPT)
def wake_tournament(tables: Tables, code: str) -> None:
    """The alarm. It is a job of its own, since enqueueing a waiting job again moves its time."""
    advance(tables, code)


def advance(tables: Tables, code: str) -> None:
    """Do all that is due. Call it in no transaction."""
    tournament = Tournament.objects.get(code=code)
    if tournament.closing_as:
        end = EndByOrganiser() if tournament.closing_as == Status.FINISHED else EndByOperator()
        for table in tournament.tables.filter(ended_at=None).values_list("code", flat=True):
            tables.change_and_wait(table, end)
    for placing in _seats_of_the_removed().filter(entrant__tournament=tournament):
        tables.change_and_wait(placing.table_id, DropByOrganiser(placing.seat))
    now = tables.clock.read()
    with transaction.atomic():
        tournament = Tournament.objects.locked(code)
        catch_up(tournament, now)
    if _wait_for_round(tournament, now) == timedelta():
        rounds.search_ahead(tournament)
        now = tables.clock.read()
        with transaction.atomic():
            catch_up(tournament := Tournament.objects.locked(code), now)
            if _wait_for_round(tournament, now) == timedelta():
                seat_next_round(tournament, now)


def catch_up(tournament: Tournament, now: Now) -> None:
    """Under its lock: take in how the round's tables stand, and set the next alarm."""
    if tournament.is_over and not tournament.tables.filter(final=False).exists():
        return
    before = vars(tournament).copy()
    if tournament.real_dice:
        rounds.lock_tables(tournament)
    news, all_over = results.read_round(tournament)
    if all_over and now.wall >= _idle_until(tournament) and not news:
        tournament.closing_as = tournament.closing_as or Status.FINISHED
    if not all_over:
        _back_in_play(tournament)
    elif tournament.closing_as:
        _end(tournament, now)
        make_final(tournament.code)
    elif tournament.round and (tournament.is_over or _has_run_its_course(tournament)):
        _end(tournament, now)
    elif tournament.round and not tournament.between_rounds:
        tournament.between_rounds = True
        tournament.next_round_at = now.site + BREAK * settings.PACE
    if news or vars(tournament) != before:
        tournament.save_new_version()
    correctable = tournament.real_dice and not tournament.closing_as
    if all_over and (correctable or not tournament.is_over):
        set_alarm(tournament, now)


def seat_next_round(tournament: Tournament, now: Now) -> None:
    """Under its lock, and caught up. With too few there, a tournament that has begun finishes."""
    if tables := rounds.next_tables(tournament):
        rounds.open_round(tournament, tables, now)
    elif tournament.round:
        _end(tournament, now)
    else:
        return
    tournament.save_new_version()


def set_alarm(tournament: Tournament, now: Now) -> None:
    wait = _wait_for_round(tournament, now)
    # A start that is overdue lacks a second player, whose joining moves it on.
    if wait is None or (not wait and not tournament.round):
        wake_tournament.enqueue_at(_idle_until(tournament), code=tournament.code)
    else:
        wake_tournament.enqueue_at(now.wall + max(wait, _LOOK_AGAIN_AFTER), code=tournament.code)


def seconds_left(tournament: Tournament, now: Now) -> float | None:
    wait = _wait_for_round(tournament, now)
    return None if wait is None else round(wait.total_seconds(), 1)


def _wait_for_round(tournament: Tournament, now: Now) -> timedelta | None:
    """The time until the next round is seated, or None if that will not happen by itself."""
    if tournament.real_dice or tournament.paused or tournament.closing_as or tournament.is_over:
        return None
    if tournament.status == Status.WAITING and tournament.starts_at:
        return max(tournament.starts_at - now.wall, timedelta())
    due = tournament.next_round_at
    return max(due - now.site, timedelta()) if due else None


def _idle_until(tournament: Tournament) -> datetime:
    if tournament.ended_at:
        return tournament.ended_at + LAST_CORRECTIONS
    return max(tournament.changed_at, tournament.starts_at or tournament.changed_at) + IDLE_LIFE


def _has_run_its_course(tournament: Tournament) -> bool:
    """Those who are only absent have the break in which to come back."""
    staying = tournament.entrants.filter(state__in=Entrant.STAYING)
    return tournament.round >= tournament.rounds or staying.count() < 2


def _back_in_play(tournament: Tournament) -> None:
    """A correction at a score pad can reopen the round, and even the tournament."""
    if tournament.is_over:
        tournament.entrants.update(place=None)
    tournament.status, tournament.ended_at = Status.PLAYING, None
    tournament.between_rounds, tournament.next_round_at = False, None


def _end(tournament: Tournament, now: Now) -> None:
    status = tournament.closing_as or Status.FINISHED
    tournament.status = status if tournament.round else Status.ABANDONED
    tournament.ended_at = tournament.ended_at or now.wall
    tournament.between_rounds, tournament.paused, tournament.next_round_at = False, False, None
    if tournament.status == Status.FINISHED:
        moved = [s for s in standings.standings_of(tournament) if s.entrant.place != s.place]
        for standing in moved:
            standing.entrant.place = standing.place
        Entrant.objects.bulk_update([standing.entrant for standing in moved], ["place"])
