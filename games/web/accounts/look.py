"""The page on which an account chooses its colour and avatar. A guest does so at a table."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from farkelsite.accounts.looks import Avatar, Colour, Look
from farkelsite.accounts.models import Player
from games.players import looks
from games.web.accounts.settings_pages import for_accounts
from games.web.sending import tables


class LookForm(forms.Form):
    colour = forms.ChoiceField(choices=Colour)
    avatar = forms.ChoiceField(choices=Avatar)


@for_accounts
def choose(request: HttpRequest, player: Player) -> HttpResponse:
    form = LookForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/look.html", {"form": form})
    looks.remember(tables(), player, Look(**form.cleaned_data))
    return redirect(player)
