"""A tournament's one page: the invitation, the players' home, and the big screen."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.engine import Refusal, Rules
from games.models import Entrant, Tournament
from games.players.guests import player_of
from games.protocol.refusals import RateLimited, in_words
from games.tournaments import entries
from games.tournaments.snapshots import scores_at, snapshot_of
from games.web.limited import form_again
from games.web.name_form import NameForm
from games.web.sending import now
from games.web.table.invite import invite_to
from games.web.tournaments.finding import of_tournament
from games.web.tournaments.outline import format_of
from games.web.tournaments.results import games_by_round


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@of_tournament
def tournament(request: HttpRequest, found: Tournament) -> HttpResponse:
    """Looking creates nothing, so a chat app's link preview is harmless. Posting a name joins."""
    form = NameForm(request, request.POST or None)

    def page() -> HttpResponse:
        return render(request, "tournaments/page.html", _context(request, found, form))

    if form.is_valid():
        try:
            entries.join(found.code, form.player(), now())
        except RateLimited as refusal:
            return form_again(request, refusal, page)
        except Refusal as refusal:
            messages.error(request, in_words(refusal))
        return redirect(found)
    if not form.is_bound and request.path != found.get_absolute_url():
        return redirect(found)
    return page()


def _context(request: HttpRequest, tournament: Tournament, form: NameForm) -> dict[str, Any]:
    player, snapshot = player_of(request), snapshot_of(tournament, now())
    rules = Rules(**tournament.rules)
    removed = tournament.entrants.filter(state=Entrant.State.REMOVED)
    return {
        "tournament": tournament,
        "form": form,
        "format": format_of(rules, tournament.rounds, tournament.table_size),
        "rules": rules,
        "invite": invite_to(tournament.get_absolute_url(), request),
        "organises": player and player.pk == tournament.organiser_id,
        "winners": [row["name"] for row in snapshot["standings"] if row["place"] == 1],
        "rounds": games_by_round(tournament) if tournament.is_over else {},
        "opening_state": {
            "me": str(player.pk) if player else None,
            "removed": bool(player and removed.filter(player=player).exists()),
            "tournament": snapshot,
            "scores": scores_at(snapshot["tables"]),
        },
    }
