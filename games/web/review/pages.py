"""The permanent page of a game that is over, and the parts that it asks for later."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from farkelsite.http.limits import address_of
from games.analysis import reviews
from games.lobby.tournaments import whereabouts_of
from games.models import Status
from games.players.guests import player_of
from games.protocol.refusals import RateLimited, refusal_json
from games.tables.edits import membership
from games.tables.output.records import queue_if_long, record_of
from games.tables.output.snapshots import seats_of
from games.tables.state import TableState
from games.tables.storage.groups import leads_on_to
from games.web.limited import too_many
from games.web.name_form import NameForm
from games.web.review.finished_games import events_that_stand, once_over
from games.web.review.readers import Reader, review_for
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


@require_http_methods(["GET", "HEAD", "POST"])
@once_over
def review(request: HttpRequest, state: TableState) -> HttpResponse:
    """Someone who played without a name posts one here, before they share the result."""
    player = player_of(request)
    reader = Reader.of(state, player)
    needs_name = player and player.nameless and reader.own and not state.kind.real_dice
    form = NameForm(request, request.POST or None) if needs_name else None
    if form and form.is_valid():
        form.player()
        return redirect("review", state.table.code)
    own = {"form": form, "leads_to_rematch": bool(leads_on_to(state, player, now()))}
    return render(request, "review/page.html", _context(state, reader) | own)


def _context(state: TableState, reader: Reader) -> dict[str, Any]:
    assert state.game is not None
    record, seats = record_of(state), seats_of(state)
    mine, subject = reader.on_device, reader.subject(state)
    standings: list[dict[str, Any]] = [{**seats[number]} for number in state.game.ranking()]
    if real_dice := state.kind.real_dice:
        record["events"] = events_that_stand(state)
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
    return {
        "table": state.table,
        "rules": state.rules,
        "rules_line": rules_in_a_line(state.rules, in_tournament=bool(state.table.tournament_id)),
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
            "in_tournament": bool(state.table.tournament_id),
        },
    }


def _ended_because(state: TableState, reason: str) -> str:
    if reason == "host" and state.table.tournament_id:
        return gettext("The organiser ended the game. Places go by the scores.")
    if reason == "no_people" and len(state.seats) == 1:
        return ""
    return str(_ENDED_BECAUSE.get(reason, ""))


@require_safe
@once_over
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


@require_safe
@once_over
def story(request: HttpRequest, state: TableState) -> HttpResponse:
    """A part of the table's page, which asks for it when it shows the result."""
    queue_if_long(state.table.event_count)
    names = [seat.name for seat in state.seats]
    told = story_of(state.rules, names, events_that_stand(state))
    return render(request, "table/story.html", {"story": told})
