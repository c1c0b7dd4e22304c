"""A tournament's one page: the invitation, the players' home, and the big screen."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from farkelsite.http.errors import error_page
from games.engine import Refusal
from games.models import Tournament
from games.players.guests import player_of
from games.protocol.refusals import RateLimited
from games.tables.codes import read_code
from games.tournaments import entries
from games.tournaments.snapshots import snapshot_of
from games.web.limited import form_again
from games.web.name_form import NameForm
from games.web.sending import now
from games.web.table.invite import invite_to


def with_code(typed: str) -> Tournament | None:
    return Tournament.objects.filter(code=read_code(typed) or "").first()


def not_found(request: HttpRequest) -> HttpResponse:
    advice = gettext("Check the link with whoever sent it.")
    return error_page(request, 404, gettext("No tournament here"), advice)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def tournament(request: HttpRequest, code: str) -> HttpResponse:
    """Looking creates nothing, so a chat app's link preview is harmless. Posting a name joins."""
    found = with_code(code)
    if found is None:
        return not_found(request)
    form = NameForm(request, request.POST or None)

    def page() -> HttpResponse:
        return render(request, "tournaments/page.html", _context(request, found, form))

    if form.is_valid():
        try:
            entries.join(found.code, form.player(), now())
        except RateLimited as refusal:
            return form_again(request, refusal, page)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect(found)
    if not form.is_bound and code != found.code:
        return redirect(found)
    return page()


def _context(request: HttpRequest, tournament: Tournament, form: NameForm) -> dict[str, Any]:
    player = player_of(request)
    return {
        "tournament": tournament,
        "form": form,
        "invite": invite_to(tournament.get_absolute_url(), request),
        "opening_state": {
            "me": str(player.pk) if player else None,
            "tournament": snapshot_of(tournament, now()),
        },
    }
