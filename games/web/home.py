"""The home page, and the ways into a game that start there."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from farkelsite.accounts.models import Player
from farkelsite.http.limits import address_of
from games.lobby import invitations, listing, my_games, quick_match, seat_news, tournaments
from games.models import Table, Tournament
from games.players.guests import player_of
from games.process import Process
from games.protocol.refusals import RateLimited, in_words
from games.strategy.bots.levels import LEVELS
from games.tables.codes import read_code
from games.tables.opening import open_bot_table
from games.tables.quotas import NEW_TABLES, try_code
from games.web.computer import choice as computer
from games.web.limited import form_again, too_many
from games.web.name_form import NameForm
from games.web.people.rows import people_of
from games.web.profiles import history
from games.web.profiles.pads import latest_pads
from games.web.sending import now, tables

PEOPLE_SHOWN = 6
FINISHED_GAMES_SHOWN = 3


class PlayForm(NameForm):
    way = forms.ChoiceField(choices=[(way, way) for way in ("now", "computer")])
    players = forms.TypedChoiceField(
        choices=[(size, size) for size in quick_match.SIZES], coerce=int, required=False
    )
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS], required=False)
    target = forms.TypedChoiceField(
        choices=[(target, target) for target in computer.TARGETS], coerce=int, required=False
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if self.data.get("way") == "computer":
            self.fields["name"].required = False


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    form = PlayForm(request, request.POST or None)
    if not form.is_valid():
        return _render(request, form)
    begin = _play_the_computer if form.cleaned_data["way"] == "computer" else _find_a_match
    try:
        return begin(request, form)
    except RateLimited as refusal:
        return form_again(request, refusal, lambda: _render(request, form))


def _play_the_computer(request: HttpRequest, form: PlayForm) -> HttpResponse:
    game = computer.chosen(request, form)
    if table := computer.unfinished(request, game):
        messages.info(
            request, gettext("You’re still in this game. Finish it or resign, then play again.")
        )
    else:
        NEW_TABLES.spend(address_of(request))
        table = open_bot_table(form.player(), game.level, now(), game.rules).table
    computer.remember(request, game)
    return redirect(table)


def _find_a_match(request: HttpRequest, form: PlayForm) -> HttpResponse:
    NEW_TABLES.spend(address_of(request))
    player = form.player()
    if match := quick_match.match_in_play(player):
        messages.info(
            request, gettext("You’re still in this match. Finish it or resign, then play again.")
        )
        return redirect(match)
    size = form.cleaned_data["players"] or quick_match.SIZES[0]
    # Not present until the page that follows has opened its socket.
    quick_match.join(tables(), player, size, present=False)
    return redirect("home")


@never_cache
@require_safe
def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    try:
        try_code(typed, address_of(request), player_of(request))
    except RateLimited as refusal:
        page = _render(request, PlayForm(request), code=typed, code_problem=in_words(refusal))
        return too_many(page, refusal)
    code = read_code(typed)
    if code and Table.objects.filter(code=code).exists():
        return redirect("table", code)
    if code and (tournament := Tournament.objects.filter(code=code).first()):
        return redirect(tournament)
    problem = (
        gettext("No table has that code. Check it with whoever invited you.")
        if code
        else gettext(
            "A code has 8 letters and digits, never 0, 1, I, L or O. Or paste the whole link."
        )
    )
    return _render(request, PlayForm(request), code=typed, code_problem=problem)


def _render(request: HttpRequest, form: PlayForm, **context: Any) -> HttpResponse:
    player = player_of(request)
    me = str(player.pk) if player else None
    ticket, moment = getattr(player, "ticket", None), now()
    lobby = {
        "me": me,
        "queued_for": ticket.players if ticket and not ticket.table_id else None,
        "tables": listing.lobby_pages(Process.current().sockets.presence, [1])[0],
        "my_games": my_games.cards_of([me], moment)[me] if me else {"tables": [], "more": 0},
        "invitations": invitations.received_by([me]).get(me, []) if me else [],
    }
    if player:
        context |= _past_of(player)
        context["tables_asking"] = seat_news.tables_asking(player, moment)
        context["tables_lost"] = seat_news.tables_lost(player)
    own = tournaments.own(player) if player else []
    context |= {"own_tournaments": own, "tournaments": tournaments.listed(besides=own)}
    context |= computer.ladder_context(request, form)
    context["asks_name"] = player is None or player.nameless
    return render(request, "home/page.html", {"form": form, "lobby": lobby, **context})


def _past_of(player: Player) -> dict[str, Any]:
    """A game over days may end while they are away, and must not just vanish."""
    finished = list(history.newest_first(player)[:FINISHED_GAMES_SHOWN])
    return {
        "people": people_of(player, PEOPLE_SHOWN),
        "history": history.rows_of(finished, player),
        "pads": latest_pads(player, FINISHED_GAMES_SHOWN),
    }
