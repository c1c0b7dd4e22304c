"""The solver's review of a game that is over: worked out once, in a job, and stored."""

import logging
from datetime import timedelta

from django.utils import timezone

from games.analysis.review_format import FORMAT, as_codes
from games.engine import MIN_SEATS, ReplayError, start
from games.jobs.queue import job
from games.models import JobLane, Review
from games.runtime.quota import Quota
from games.runtime.site_advisor import advisor, advisor_for
from games.strategy.advisor import Advisor
from games.strategy.reviewing.review import review
from games.tables.changes import Tables
from games.tables.output.records import events_of
from games.tables.state import TableState
from games.tables.storage.loading import load

logger = logging.getLogger(__name__)

# The work is limited, not the asking: a review that is stored already costs nothing.
REVIEWED_EVENTS = Quota("review-events", 30_000, seconds=60)
# A job that someone is waiting for is dated this much earlier, which puts it first in its lane.
HEAD_START = timedelta(days=1)


def stored(state: TableState) -> Review | None:
    """None also if it is out of date, as when these rules have been solved since."""
    return _stored(state, solved=_is_solved(state, advisor))


def work_out(state: TableState) -> Review:
    """Slow unless it is stored, so only for a job in the heavy lane."""
    # Its own advisor, so that a solution added or evicted meanwhile can't leave it half exact.
    reviewer = advisor_for(state.rules)
    solved = _is_solved(state, reviewer)
    if found := _stored(state, solved=solved):
        return found
    try:
        codes = as_codes(review(state.rules, events_of(state.table), reviewer))
    except ReplayError as problem:
        logger.warning("A game can't be reviewed: %s", problem)
        codes = None
    fields = {"format": FORMAT, "solved": solved, "codes": codes}
    return Review.objects.update_or_create(table_id=state.table.code, defaults=fields)[0]


def ask_for(code: str) -> None:
    """For someone who is waiting, so it goes before the reviews that only feed statistics."""
    review_game.enqueue_at(timezone.now() - HEAD_START, code=code)


@job("review_game", JobLane.HEAVY)
def review_game(tables: Tables, code: str) -> None:
    work_out(load(code))


def _stored(state: TableState, *, solved: bool) -> Review | None:
    """An exact review stays good after its table has been evicted."""
    reviews = Review.objects.filter(table=state.table.code, format=FORMAT)
    return (reviews.filter(solved=True) if solved else reviews).first()


def _is_solved(state: TableState, by: Advisor) -> bool:
    return by.is_exact(start(state.rules, MIN_SEATS, 0).game)
