"""A date's page: the way into its game, then the result, the lists and the calendar."""

from contextlib import suppress
from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from farkelsite.accounts.models import Player
from farkelsite.http.errors import error_page
from farkelsite.http.limits import address_of
from games.daily import beginning, dates, standings, streaks
from games.models import DailyGame, Day, Status
from games.players.guests import Banned, player_of, player_or_nameless
from games.protocol.refusals import RateLimited, in_words
from games.web.daily.calendar import month_of
from games.web.daily.result import result_of
from games.web.daily.today import today_of
from games.web.limited import form_again
from games.web.sending import now


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def daily(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """Looking creates nothing. Posting begins the date's game, or goes back to it."""
    day = day or today_of(request)
    if day < dates.EARLIEST or not dates.has_begun(day, timezone.now()):
        advice = gettext("That day’s dice haven’t been rolled.")
        return error_page(request, 404, gettext("No game for that date"), advice)

    def page() -> HttpResponse:
        return render(request, "daily/page.html", _context(request, day))

    if request.method != "POST":
        return page()
    try:
        code = beginning.table_for(player_or_nameless(request), day, now(), address_of(request))
    except RateLimited as refusal:
        return form_again(request, refusal, page)
    except Banned as refusal:
        messages.error(request, in_words(refusal))
        return redirect("daily", day)
    return redirect("table", code)


def _context(request: HttpRequest, day: date) -> dict[str, Any]:
    player, today = player_of(request), today_of(request)
    is_over = dates.is_over(day, timezone.now())
    context: dict[str, Any] = {
        "day": day,
        "today": today,
        "is_over": is_over,
        "dice": Day.objects.filter(date=day).first() if is_over else None,
        "players": standings.counted(day).count(),
        "calendar": month_of(player, _month_asked_for(request, today) or day, max(day, today)),
    }
    if player:
        context |= _own(request, player, day, today)
    # After the result, which may have just worked out what this player gave up.
    return context | {
        "friends": standings.among_friends(player, day) if player else [],
        "best": standings.best_accounts(day),
    }


def _own(request: HttpRequest, player: Player, day: date, today: date) -> dict[str, Any]:
    games = player.daily_games.select_related("table", "day")
    on_the_day = list(games.filter(day=day).order_by("practice", "-started_at"))
    asked_for = [game for game in on_the_day if game.table_id == request.GET.get("game")]
    game = next(iter(asked_for or on_the_day), None)
    finished = streaks.finished_dates(player)
    todays = games.filter(day=today, practice=False).first()
    streak = streaks.streak(finished, today, still_open=not (todays and todays.table.is_over))
    return {
        "game": game,
        "result": result_of(request, game, finished) if game and game.score is not None else None,
        "streak": streak,
        "left_unfinished": _left_unfinished(player, day),
    }


def _left_unfinished(player: Player, besides: date) -> DailyGame | None:
    """A game of another date that can still count, as one begun just before midnight can."""
    playing = player.daily_games.filter(practice=False, table__status=Status.PLAYING)
    open_dates = playing.filter(day__gte=dates.oldest_open(timezone.now()))
    return open_dates.exclude(day=besides).order_by("day").first()


def _month_asked_for(request: HttpRequest, today: date) -> date | None:
    with suppress(ValueError):
        return min(max(dates.read_date(f"{request.GET.get('month')}-01"), dates.EARLIEST), today)
    return None
