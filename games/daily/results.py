"""How a daily game went: its score as it ends, and then its par and what it gave up."""

from functools import lru_cache
from typing import Any

from django.db.models import Case, When

from games.analysis import reviews
from games.daily.beginning import RULES
from games.engine import FairDice
from games.jobs.queue import job
from games.models import DailyGame, Day, JobLane, Status
from games.runtime.advice_limits import THINKING
from games.strategy.par import par
from games.tables.changes import Tables
from games.tables.draft import Draft
from games.tables.state import TableState
from games.tables.storage.loading import load
from games.tables.subscriptions import Happening, subscribe


def _was_played_out(state: TableState) -> bool:
    return state.kind.shares_dice and state.table.status == Status.FINISHED


@subscribe(Happening.ENDED, when=_was_played_out)
def note_score(draft: Draft) -> None:
    assert draft.game is not None
    in_time = draft.time.wall < Day.objects.get(secret=draft.table.secret).ends_at
    DailyGame.objects.filter(table=draft.table.code).update(
        score=draft.game.standings[0].score,
        counts=Case(When(practice=False, then=in_time), default=False),
    )
    review_daily_game.enqueue(code=draft.table.code)


@job("review_daily_game", JobLane.HEAVY)
def review_daily_game(tables: Tables, code: str) -> None:
    _review(load(code))


def review_of(game: DailyGame, state: TableState) -> dict[str, Any]:
    """A finished game's stored review. Its player doesn't wait for the job. Raises `Busy`."""
    found = reviews.stored(state) if game.given_up is not None else None
    if found and found.codes:
        codes: dict[str, Any] = found.codes
    else:
        with THINKING.turn():
            codes = _review(state)
    game.given_up = codes["seats"][0]["errors"]
    return codes


@lru_cache(maxsize=1024)
def par_of(secret: str) -> int:
    """Raises `Busy`."""
    with THINKING.turn():
        return par(RULES, FairDice(bytes.fromhex(secret), [""]))


def _review(state: TableState) -> dict[str, Any]:
    codes: dict[str, Any] | None = reviews.work_out(state).codes
    assert codes is not None, "A game that the site has just rolled replays."
    DailyGame.objects.filter(table=state.table.code).update(given_up=codes["seats"][0]["errors"])
    return codes
