"""Adding each game's review to its players' error rates."""

from django.db import transaction
from django.db.models import F

from farkelsite.accounts.models import Player
from games.analysis import reviews
from games.careers.totals import lock_careers
from games.jobs.queue import job
from games.models import Career, JobLane, Result
from games.tables.changes import Tables
from games.tables.storage.loading import load


def request_for(player: Player) -> None:
    """Queue the games that have not been counted: those that `player` played as a guest."""
    for code in player.results.filter(decisions=0, turns__gt=0).values_list("table", flat=True):
        count_errors.enqueue(code=code)


@job("count_errors", JobLane.HEAVY)
def count_errors(tables: Tables, code: str) -> None:
    if not (review := reviews.work_out(load(code)).codes):
        return
    results = Result.objects.filter(table=code)
    with transaction.atomic():
        players = lock_careers(list(results.values_list("player", flat=True)))
        for result in results.filter(player__in=players):
            seat = review["seats"][result.seat]
            # To four places, as every release has counted them.
            decisions, errors = len(seat["decisions"]), round(seat["errors"], 4)
            # By the difference, so that a game reviewed twice counts once.
            Career.objects.filter(pk=result.player_id).update(
                decisions=F("decisions") + (decisions - result.decisions),
                errors=F("errors") + (errors - result.errors),
            )
            results.filter(pk=result.pk).update(decisions=decisions, errors=errors)
