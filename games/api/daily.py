"""The daily game's routes."""

from datetime import date

from django.http import HttpRequest
from django.utils import timezone
from ninja import Query

from farkelsite.http.limits import address_of
from games.api import bodies
from games.api.auth import caller, signed_in
from games.daily import beginning, dates, results, standings, streaks
from games.models import DailyGame
from games.process import Process
from games.protocol import shapes
from games.protocol.refusals import BadMessage
from games.tables.output.snapshots import snapshot_of
from games.tables.storage.loading import load


def begin_daily_game(request: HttpRequest, body: bodies.OnDate) -> shapes.Table:
    """The caller's table for a date that is today somewhere. It is the same one each time."""
    day, now = _date_in(body), Process.current().clock.read()
    if not dates.has_begun(day, now.wall) or dates.is_over(day, now.wall):
        raise BadMessage("date: That isn't today anywhere.")
    code = beginning.table_for(signed_in(request), day, now, address_of(request))
    return snapshot_of(load(code), now)


def get_daily(request: HttpRequest, query: Query[bodies.OnDate]) -> shapes.Daily:
    """How a date has gone. `par` and `given_up` are null until the caller has finished."""
    day, player = _date_in(query), caller(request)
    game = player and player.daily_games.filter(day=day, practice=False).first()
    mine, par = _how_it_went(game) if game else (None, None)
    players = standings.counted(day).count()
    return {"date": day.isoformat(), "players": players, "mine": mine, "par": par}


def _how_it_went(game: DailyGame) -> tuple[shapes.MyDaily, int | None]:
    state, par = load(game.table_id), None
    assert state.game is not None
    if state.game.winner is not None:
        results.review_of(game, state)
        par = results.par_of(state.table.secret)
    still_open = not state.table.is_over and not dates.is_over(game.day_id, timezone.now())
    streak = streaks.streak(streaks.finished_dates(game.player), game.day_id, still_open=still_open)
    score = state.game.standings[0].score
    return {"code": game.table_id, "score": score, "given_up": game.given_up, "streak": streak}, par


def _date_in(sent: bodies.OnDate) -> date:
    try:
        return dates.read_date(sent.date.strip())
    except ValueError:
        raise BadMessage("date: Give a date as YYYY-MM-DD.") from None
