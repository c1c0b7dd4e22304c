"""The table page, which is also the invite link, and `/watch`, which features one."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from farkelsite.http.errors import error_page
from games.engine import Refusal, Rules
from games.engine.scoring import every_keep
from games.lobby import listing
from games.lobby.tournaments import whereabouts_of
from games.models import DailyGame
from games.players.guests import player_of
from games.process import Process
from games.protocol import shapes
from games.protocol.keeps import keep_json
from games.protocol.refusals import NotFound, RateLimited, in_words
from games.tables.commands.base import new_command_id
from games.tables.commands.before_play import Sit
from games.tables.commands.game_night import AskToJoin
from games.tables.durations import TURN_DAYS
from games.tables.edits import handover, membership, seating
from games.tables.output.records import events_of
from games.tables.output.snapshots import is_outsider, snapshot_for
from games.tables.state import TableState
from games.tables.storage.groups import leads_on_to
from games.tables.storage.loading import load
from games.web.limited import form_again
from games.web.name_form import NameForm
from games.web.rules.scoring_table import scoring_rows
from games.web.sending import now, send
from games.web.table import tournament
from games.web.table.invite import invite_to
from games.web.table.new_table import turn_days_choices
from games.wording.rules import rules_in_a_line


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, code: str) -> HttpResponse:
    """Looking creates nothing, so a chat app's link preview is harmless. Posting a name sits."""
    try:
        state = load(code)
    except NotFound:
        advice = gettext(
            "Check the link with whoever sent it. A table that was never used is cleared away."
        )
        return error_page(request, 404, gettext("No table here"), advice)
    form = NameForm(request, request.POST or None)

    def page() -> HttpResponse:
        return render(request, "table/page.html", _context(request, state, form))

    if form.is_valid():
        try:
            player = form.player()
        except RateLimited as refusal:
            return form_again(request, refusal, page)
        take_seat = (
            AskToJoin(type="ask_to_join", id=new_command_id())
            if "late" in request.POST
            else Sit(type="sit", id=new_command_id())
        )
        try:
            if "only_name" not in request.POST:
                send(code, take_seat, player)
        except Refusal as refusal:
            messages.error(request, in_words(refusal))
        return redirect(state.table)
    if newest := leads_on_to(state, player_of(request), now()):
        return redirect(newest)
    if not form.is_bound and request.path != state.table.get_absolute_url():
        return redirect(state.table)
    return page()


@never_cache
@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    liveliest = listing.featured(Process.current().sockets.presence, player_of(request))
    if liveliest is None:
        return render(request, "watch_empty.html")
    context = _context(request, load(liveliest), NameForm(request))
    return render(request, "watch.html", context)


def _context(request: HttpRequest, state: TableState, form: NameForm) -> dict[str, Any]:
    player, time = player_of(request), now()
    where = whereabouts_of(state.table)
    return {
        "where": where,
        "table": state.table,
        "seats": state.seats,
        "form": form,
        "account": handover.account_taking_over(state, player),
        "invite": invite_to(state.table.get_absolute_url(), request),
        "rules": state.rules,
        "rules_line": rules_in_a_line(state.rules, in_tournament=bool(where)),
        "scoring": scoring_rows(state.rules),
        "turn_days_choices": turn_days_choices(),
        "usual_turn_days": TURN_DAYS,
        "daily": state.kind.shares_dice and DailyGame.objects.filter(pk=state.table.pk).first(),
        "real_dice": state.kind.real_dice,
        "keeps": partial(_keeps_by_faces, state.rules),
        "opening_state": {
            "me": str(player.pk) if player else None,
            "nameless": bool(player and player.nameless),
            "has_account": bool(player and not player.is_guest),
            "table": snapshot_for(state, player, time),
            "events": events_of(state.table),
            "outsider": is_outsider(state, player),
            "belongs": membership.belongs(state, player),
            "plays_elsewhere": membership.plays_elsewhere(state, player),
            "awaited": bool(player and seating.held_for(state, player)),
            "tournament": where and tournament.for_scripts(state, where, player, time),
            "long_ago": state.kind.played_together and membership.ended_long_ago(state, time),
        },
    }


def _keeps_by_faces(rules: Rules) -> dict[str, shapes.Keep]:
    return {"".join(map(str, keep.dice)): keep_json(keep) for keep in every_keep(rules)}
