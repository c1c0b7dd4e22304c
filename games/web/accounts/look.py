"""The page on which a player chooses their colour and avatar, away from any table."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from farkelsite.accounts.looks import Avatar, Colour, Look
from games.players import looks
from games.players.guests import player_of
from games.web.sending import tables


class LookForm(forms.Form):
    colour = forms.ChoiceField(choices=Colour)
    avatar = forms.ChoiceField(choices=Avatar)


@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    if (player := player_of(request)) is None:
        return redirect("you")
    form = LookForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/look.html", {"form": form})
    looks.remember(tables(), player, Look(**form.cleaned_data))
    return redirect("you")
