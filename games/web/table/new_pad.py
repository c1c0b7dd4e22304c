"""`/pad`: the names and the rules for a game with real dice, which starts at once."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from farkelsite.http.limits import address_of
from farkelsite.text import clean_name
from games.engine import MAX_SEATS, Rules
from games.engine.game import fewest_seats
from games.players.guests import Banned, player_of
from games.protocol.refusals import RateLimited, in_words
from games.tables.commands.base import new_command_id
from games.tables.commands.before_play import Start
from games.tables.opening import open_pad
from games.tables.quotas import NEW_TABLES
from games.web.limited import form_again
from games.web.naming import named
from games.web.rules.house_rules import RulesForm
from games.web.rules.last_used import last_rules, remember_rules
from games.web.sending import now, send


class PlayerField(forms.CharField):
    def __init__(self, number: int) -> None:
        label = gettext("Player %(number)s") % {"number": number}
        attributes = {"placeholder": label, "aria-label": label, "dir": "auto"}
        typing = {"autocomplete": "off", "autocapitalize": "words", "enterkeyhint": "next"}
        super().__init__(label=label, required=False, widget=forms.TextInput(attributes | typing))

    def clean(self, value: Any) -> str:
        name: str = super().clean(value)
        return name and clean_name(name)


class PadForm(forms.Form):
    def __init__(self, *args: Any, rules: Rules, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for number in range(1, MAX_SEATS + 1):
            self.fields[f"player_{number}"] = PlayerField(number)
        self.house_rules = (
            RulesForm(self.data, beside=[*self.fields, "csrfmiddlewaretoken"])
            if self.is_bound
            else RulesForm.showing(rules)
        )

    def names(self) -> list[str]:
        return [name for name in self.cleaned_data.values() if name]

    def clean(self) -> None:
        if not self.errors and len(self.names()) < fewest_seats(self.house_rules.rules()):
            empty = next(field for field in self.fields if not self.cleaned_data[field])
            self.add_error(empty, gettext("Type a name for each player."))

    def is_valid(self) -> bool:
        return super().is_valid() and self.house_rules.is_valid()


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_pad(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    initial = {"player_1": player.name} if player and not player.nameless else {}
    form = PadForm(request.POST or None, rules=last_rules(request), initial=initial)
    page = partial(render, request, "new_pad.html", {"form": form})
    if not form.is_valid():
        if not form.is_bound and (shared := RulesForm.from_link(request.GET)):
            form.house_rules = RulesForm.showing(shared.rules()) if shared.is_valid() else shared
        return page()
    names, rules = form.names(), form.house_rules.rules()
    try:
        NEW_TABLES.spend(address_of(request))
        # Someone who only keeps the score for others stays who they are.
        if player is None or player.nameless:
            player = named(request, names[0])
    except RateLimited as refusal:
        return form_again(request, refusal, page)
    except Banned as refusal:
        messages.error(request, in_words(refusal))
        return page()
    table = open_pad(player, names, rules, now()).table
    send(table.code, Start(type="start", id=new_command_id()), player)
    remember_rules(request, rules)
    return redirect(table)
