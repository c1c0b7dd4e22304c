"""`/tournaments/new`."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from farkelsite.http.limits import address_of
from games.players.guests import Banned, player_or_nameless
from games.protocol.refusals import RateLimited, in_words
from games.tournaments import entries, organising
from games.web.limited import form_again
from games.web.rules.house_rules import RulesForm
from games.web.sending import now
from games.web.tournaments.form import FormatForm, TournamentForm
from games.web.tournaments.outline import outline_of


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_tournament(request: HttpRequest) -> HttpResponse:
    form = TournamentForm(request, request.POST or None)

    def page() -> HttpResponse:
        context = {"form": form, "outline": outline_of(form.plan())}
        return render(request, "tournaments/new.html", context)

    if not form.is_valid():
        if not form.is_bound and (shared := RulesForm.from_link(request.GET)):
            form.house_rules = RulesForm.showing(shared.rules()) if shared.is_valid() else shared
        return page()
    plays = form.cleaned_data["plays"]
    try:
        organiser = form.player() if plays else player_or_nameless(request)
        tournament = organising.create(organiser, form.plan(), now(), address_of(request))
    except RateLimited as refusal:
        return form_again(request, refusal, page)
    except Banned as refusal:
        messages.error(request, in_words(refusal))
        return page()
    if plays:
        entries.join(tournament.code, organiser, now())
    return redirect(tournament)


@never_cache
@require_safe
def outline(request: HttpRequest) -> JsonResponse:
    """For the form to show while it is being filled in."""
    return JsonResponse(outline_of(FormatForm(request.GET).plan()))
