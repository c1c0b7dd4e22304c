"""Solving house rules as soon as two people play by them.

A `Solution` is written with its job. If solving fails, the row stays, so as not to try again.
"""

import logging
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from farkelsite.http.limits import hashed_address
from games.analysis.solver_process import solve_in_child
from games.engine import Rules
from games.jobs.queue import job
from games.models import Job, JobLane, Solution
from games.runtime.site_advisor import SOLVED_DIR
from games.strategy.solving import store
from games.strategy.solving.solver import Unsolvable, is_solvable
from games.tables.changes import Tables
from games.tables.draft import Draft
from games.tables.state import TableState
from games.tables.subscriptions import Happening, subscribe

logger = logging.getLogger(__name__)

HIGHEST_TARGET = 10_000
MOST_FOR_AN_ADDRESS, WINDOW = 10, timedelta(hours=1)
MOST_QUEUED = 20
# Solved tables. Each takes up to 160 KB, in the database and in each process's memory.
MOST_KEPT = 200
# A failure is forgotten after this, since the machine may only have been busy.
FAILURE_LIFE = timedelta(days=7)


def _is_worth_solving(state: TableState) -> bool:
    rules, for_two = state.rules, len(state.seats) == 2 and not state.kind.real_dice
    return for_two and rules.target <= HIGHEST_TARGET and is_solvable(rules)


@subscribe(Happening.STARTED, when=_is_worth_solving)
def ask_for_solution(draft: Draft) -> None:
    """Over a limit it does nothing, and a later game under the same rules asks again."""
    if store.find(draft.rules, SOLVED_DIR):
        return
    name, now = store.file_name(draft.rules), timezone.now()
    known = Solution.objects.filter(name=name)
    if known.exists():
        # If the row is locked, another start is updating `used_at`, so this one need not wait.
        if known.select_for_update(skip_locked=True).exists():
            known.update(used_at=now)
        return
    row = Solution(name=name, rules=draft.rules.to_json(), asked_at=now, used_at=now)
    row.asked_by = _payer(draft)
    queued = Job.objects.filter(lane=JobLane.SOLVE, run_at__isnull=False)
    if settings.AUTO_SOLVE and queued.count() < MOST_QUEUED and _is_within_limit(row):
        Solution.objects.bulk_create([row], ignore_conflicts=True)
        solve_rules.enqueue(name=name)


@job("solve_rules", JobLane.SOLVE)
def solve_rules(tables: Tables, name: str) -> None:
    unsolved = Solution.objects.filter(name=name, chances=None)
    if not (row := unsolved.first()):
        return
    # The limit again, since games that started at the same moment could not count each other.
    if not (settings.AUTO_SOLVE and _is_within_limit(row)):
        unsolved.delete()
        return
    try:
        chances = solve_in_child(Rules(**row.rules))
    except Unsolvable as problem:
        logger.warning("These rules keep to the estimate: %s. %s", row.rules, problem)
        return
    with transaction.atomic():
        unsolved.update(chances=chances)
        kept = Solution.objects.filter(chances__isnull=False).order_by("-used_at")
        Solution.objects.filter(pk__in=kept.values("pk")[MOST_KEPT:]).delete()


def forget_old_failures_and_addresses() -> None:
    now = timezone.now()
    Solution.objects.filter(chances=None, asked_at__lt=now - FAILURE_LIFE).delete()
    Solution.objects.filter(asked_by__isnull=False, asked_at__lt=now - WINDOW).update(asked_by=None)


def _payer(draft: Draft) -> UUID:
    """Whoever started the game, or else opened its table. Any other starts share one limit."""
    if draft.address:
        return hashed_address(draft.address)
    return draft.before.table.opened_from or hashed_address("unknown")


def _is_within_limit(row: Solution) -> bool:
    """Counted in the database, so that it commits with the start and needs no Redis."""
    if not (settings.RATE_LIMITS and row.asked_by):
        return True
    lately = Solution.objects.filter(asked_by=row.asked_by, asked_at__gt=row.asked_at - WINDOW)
    earlier = lately.filter(pk__lt=row.pk) if row.pk else lately
    return earlier.count() < MOST_FOR_AN_ADDRESS
