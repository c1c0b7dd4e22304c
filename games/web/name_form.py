from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from farkelsite.accounts import bans
from farkelsite.accounts.models import Player
from farkelsite.text import clean_name
from games.players.guests import player_of
from games.web.naming import named


class NameForm(forms.Form):
    """Asks a newcomer's name, and lets a guest change theirs. Others are not asked."""

    name = forms.CharField(
        label=gettext_lazy("Your name"),
        error_messages={"required": gettext_lazy("Type your name first.")},
        widget=forms.TextInput({"autocomplete": "nickname", "enterkeyhint": "go", "dir": "auto"}),
    )

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        if (player := player_of(request)) and not player.nameless:
            self.fields["name"].required = False
            self.fields["name"].initial = player.name

    def clean_name(self) -> str:
        if player_of(self.request) is None and bans.banned_in(self.request):
            raise forms.ValidationError(gettext(bans.NOTICE))
        name: str = self.cleaned_data["name"]
        return name and clean_name(name)

    def player(self) -> Player:
        return named(self.request, self.cleaned_data["name"] or None)
