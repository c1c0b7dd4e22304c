"""Writing down how a daily game went."""

from games.analysis import reviews
from games.jobs.queue import job
from games.models import DailyGame, JobLane
from games.tables.changes import Tables
from games.tables.storage.loading import load


@job("review_daily_game", JobLane.HEAVY)
def review_daily_game(tables: Tables, code: str) -> None:
    if codes := reviews.work_out(load(code)).codes:
        DailyGame.objects.filter(table=code).update(given_up=codes["seats"][0]["errors"])
