"""Asking a group to let one in: from an old game's link, or to a seat that a rematch holds."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from farkelsite.accounts.models import Player
from games.engine import Refusal
from games.players.guests import player_of
from games.protocol.refusals import NotFound, in_words
from games.tables.commands.from_pages import Knock
from games.tables.edits import membership, seat_requests
from games.tables.state import TableState
from games.tables.storage.groups import newest_code
from games.tables.storage.loading import load
from games.web.name_form import NameForm
from games.web.sending import now, send


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def knock(request: HttpRequest, code: str) -> HttpResponse:
    """Answers 202 for as long as the visitor is waiting for a player to vouch for them."""
    player = player_of(request)
    try:
        old = load(code).table
        newest = load(newest_code(old))
    except NotFound:
        return redirect("table", code)
    if old.public or not (old.is_over or newest.awaited):
        return redirect(old)
    if membership.belongs(newest, player):
        return redirect(newest.table)
    if not old.is_over and _held_for_account(newest, request.GET.get("name", "")):
        messages.info(request, gettext("That seat is held for an account. Log in to take it."))
        return redirect_to_login(old.get_absolute_url())
    form = NameForm(request, request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        try:
            send(newest.table.code, Knock(), form.player())
            return redirect("knock", old.code)
        except Refusal as refusal:
            form.add_error(None, in_words(refusal))
    standing = seat_requests.current(newest, now().site)
    mine = (each for each in standing if player and each.player_id == player.pk)
    asked = next(mine, None)
    waiting = asked is not None and not asked.declined
    context = {"form": form, "table": old, "waiting": waiting, "declined": asked and not waiting}
    return render(request, "table/knock.html", context, status=202 if waiting else 200)


def _held_for_account(state: TableState, name: str) -> bool:
    account = Player.objects.named(name).first()
    return account is not None and any(held.player_id == account.pk for held in state.awaited)
