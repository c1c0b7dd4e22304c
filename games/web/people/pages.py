from functools import wraps
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from farkelsite.accounts.models import Challengers, Player
from farkelsite.http.handlers import View
from farkelsite.http.limits import address_of
from games.engine import Refusal
from games.lobby import challenges
from games.players.guests import player_of
from games.protocol.refusals import in_words
from games.tables.codes import read_code
from games.tables.quotas import NEW_TABLES
from games.web.accounts.settings_pages import for_accounts
from games.web.name_form import NameForm
from games.web.people.rows import people_of
from games.web.sending import tables

PEOPLE_LISTED = 50


class ChallengersForm(forms.Form):
    challengers = forms.ChoiceField(choices=Challengers)


def for_players(view: View) -> View:
    """Passes the view its player, who may be a guest."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: UUID) -> HttpResponse:
        if player := player_of(request):
            return view(request, player, **kwargs)
        return redirect_to_login(request.path)

    return never_cache(guarded)


@for_players
def people(request: HttpRequest, player: Player) -> HttpResponse:
    blocks = player.blocks.select_related("blocked").order_by("-pk")
    context = {"people": people_of(player, PEOPLE_LISTED), "blocks": blocks}
    return render(request, "people/page.html", context)


@for_players
def challenge(request: HttpRequest, player: Player, player_id: UUID) -> HttpResponse:
    setup = challenges.SETUPS.get(request.POST.get("when", ""))
    if setup is None:  # as after logging in again
        return redirect("people")
    if player.nameless:
        form = NameForm(request, request.POST if "name" in request.POST else None)
        if not form.is_valid():
            return render(request, "people/first_name.html", {"form": form})
        player = form.player()
    try:
        NEW_TABLES.spend(address_of(request))
        return redirect(challenges.challenge(tables(), player, player_id, setup))
    except Refusal as refusal:
        messages.error(request, in_words(refusal))
    from_profile = request.POST.get("from") == "profile"
    return redirect(reverse("profile_by_id", args=[player_id]) if from_profile else "home")


@for_players
def block(request: HttpRequest, player: Player, player_id: UUID) -> HttpResponse:
    other = get_object_or_404(Player.objects.exclude(pk=player.pk), pk=player_id)
    code = read_code(request.GET.get("table", ""))
    back = code and reverse("table", args=[code])
    if request.method != "POST":
        return render(request, "people/block.html", {"other": other, "back": back})
    challenges.block(tables(), player, other)
    messages.success(request, gettext("They are blocked, and won’t be told."))
    return redirect(back or "people")


@for_players
def unblock(request: HttpRequest, player: Player, player_id: UUID) -> HttpResponse:
    if request.method == "POST":
        player.blocks.filter(blocked=player_id).delete()
        messages.success(request, gettext("They are no longer blocked."))
    return redirect("people")


@for_accounts
def who_may_challenge(request: HttpRequest, player: Player) -> HttpResponse:
    form = ChallengersForm(request.POST or None, initial={"challengers": player.challengers})
    if not form.is_valid():
        return render(request, "people/who_may_challenge.html", {"form": form})
    player.challengers = form.cleaned_data["challengers"]
    player.save(update_fields=["challengers"])
    messages.success(request, gettext("Your choice is saved."))
    return redirect("settings")
