"""The permanent page of a game that is over, and the files that it offers."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from farkelsite.http.errors import error_page
from farkelsite.http.limits import address_of
from games.analysis import reviews
from games.engine import Event
from games.engine.pad import Pad
from games.lobby.tournaments import whereabouts_of
from games.models import Status
from games.players.guests import player_of
from games.protocol.refusals import NotFound, RateLimited, refusal_json
from games.tables.edits import membership
from games.tables.output.records import events_of, queue_if_long, record_of
from games.tables.output.snapshots import seats_of
from games.tables.state import TableState
from games.tables.storage.loading import load
from games.web.limited import too_many
from games.web.review.readers import Reader, review_for
from games.web.review.score_sheet import score_sheet_csv
from games.web.review.story import story_of
from games.web.review.tallies import tally
from games.web.sending import now
from games.wording.rules import rules_in_a_line

_MOST_LEADING = 3
_ENDED_BECAUSE = {
    "host": gettext_lazy("The host ended the game early."),
    "idle": gettext_lazy("Nobody moved for a long time."),
    "no_people": gettext_lazy("Everyone left the game."),
    "operator": gettext_lazy("The site’s operator ended the game."),
    "resignation": gettext_lazy("Won by resignation."),
}


def _once_over(
    view: Callable[[HttpRequest, TableState], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Until a game has been played and has ended, its table has all that there is to see."""

    @never_cache
    @require_safe
    @wraps(view)
    def by_code(request: HttpRequest, code: str) -> HttpResponse:
        try:
            state = load(code)
        except NotFound:
            advice = gettext("Check the link with whoever sent it.")
            return error_page(request, 404, gettext("No game here"), advice)
        if state.game is None or not state.table.is_over:
            return redirect(state.table)
        return view(request, state)

    return by_code


@_once_over
def review(request: HttpRequest, state: TableState) -> HttpResponse:
    assert state.game is not None
    record, seats, reader = record_of(state), seats_of(state), Reader.of(state, player_of(request))
    mine, subject = reader.on_device, reader.subject(state)
    standings: list[dict[str, Any]] = [{**seats[number]} for number in state.game.ranking()]
    if real_dice := state.kind.real_dice:
        record["events"] = _events_that_stand(state)
    else:
        for seat in standings:
            seat["tally"] = tally(state.rules, record["events"], seat["seat"])
    rematch = state.table.rematch
    # Someone who did not play is listening only if they may have just been watching.
    concerned = mine or not membership.ended_long_ago(state, now())
    may_play_again = concerned and (rematch is None or rematch.status == Status.WAITING)
    first_two = standings[:2]
    # A large table's first screen has room only for these.
    leading = [seat for seat in standings if seat in first_two or seat["seat"] == subject]
    context = {
        "table": state.table,
        "rules": state.rules,
        "rules_line": rules_in_a_line(state.rules),
        "kind": state.kind,
        "where": whereabouts_of(state.table),
        "seats": seats,
        "standings": standings,
        "leading": standings if real_dice or len(standings) <= _MOST_LEADING else leading,
        "you": reader.you,
        "winner": None if state.game.winner is None else seats[state.game.winner],
        "ended_because": _ended_because(state, record["events"][-1].get("reason", "")),
        "may_play_again": state.kind.has_rematch and may_play_again,
        "game": {
            "record": record,
            "players": seats,
            "mine": mine,
            "subject": subject,
        },
    }
    return render(request, "review/page.html", context)


def _ended_because(state: TableState, reason: str) -> str:
    if reason == "host" and state.table.tournament_id:
        return gettext("The organiser ended the game. Places go by the scores.")
    if reason == "no_people" and len(state.seats) == 1:
        return ""
    return str(_ENDED_BECAUSE.get(reason, ""))


@_once_over
def analysis(request: HttpRequest, state: TableState) -> HttpResponse:
    """The page asks for this once it is drawn, and again for as long as it gets a 202."""
    if state.kind.real_dice:
        message = gettext("A score pad has no decisions to review.")
        return JsonResponse({"message": message}, status=409)
    queue_if_long(state.table.event_count)
    code, found = state.table.code, reviews.stored(state)
    if found and found.codes:
        return JsonResponse(review_for(Reader.of(state, player_of(request)), state, found.codes))
    if found:
        # Translators: Its stored moves don't make a valid game, so it can't be reviewed.
        return JsonResponse({"message": gettext("This game doesn't replay.")}, status=409)
    if not reviews.review_game.is_pending(code=code):
        try:
            reviews.REVIEWED_EVENTS.check(address_of(request))
        except RateLimited as refusal:
            return too_many(JsonResponse(refusal_json(refusal)), refusal)
        reviews.REVIEWED_EVENTS.charge(address_of(request), state.table.event_count)
        reviews.ask_for(code)
    return HttpResponse(status=202, headers={"Retry-After": "1"})


@_once_over
def story(request: HttpRequest, state: TableState) -> HttpResponse:
    """A part of the table's page, which asks for it when it shows the result."""
    queue_if_long(state.table.event_count)
    names = [seat.name for seat in state.seats]
    told = story_of(state.rules, names, _events_that_stand(state))
    return render(request, "table/story.html", {"story": told})


@_once_over
def record_file(request: HttpRequest, state: TableState) -> HttpResponse:
    # All ASCII, so it survives being saved again in any code page.
    text = json.dumps(record_of(state), indent=1) + "\n"
    return _download(state, text.encode(), "json", "application/json")


@_once_over
def score_sheet_file(request: HttpRequest, state: TableState) -> HttpResponse:
    sheet = score_sheet_csv([seat.name for seat in state.seats], _events_that_stand(state))
    return _download(state, sheet, "csv", "text/csv; charset=utf-8")


def _events_that_stand(state: TableState) -> list[Event]:
    """All of them, but for what a score pad has corrected."""
    events = events_of(state.table)
    if not isinstance(state.game, Pad):
        return events
    by = {(event["type"], event["seat"]): event.get("by", "") for event in events}
    return [e | {"by": by.get((e["type"], e["seat"]), "player")} for e in state.game.sheet]


def _download(state: TableState, body: bytes, suffix: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"farkel-{state.table.code}.{suffix}")
    return HttpResponse(body, content_type, headers={"Content-Disposition": disposition})
