"""Opening a table for friends, and the form that sets a table up."""

from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from farkelsite.http.limits import address_of
from games.engine import MAX_SEATS, MIN_SEATS, make_rules
from games.engine.game import fewest_seats
from games.engine.rules import CHOICES
from games.protocol.refusals import RateLimited
from games.tables.durations import PUBLIC_DECISION_SECONDS, TURN_DAYS
from games.tables.kinds.base import KINDS
from games.tables.opening import open_table
from games.tables.quotas import NEW_TABLES
from games.tables.setup import Setup
from games.web.limited import form_again
from games.web.name_form import NameForm
from games.web.rules.house_rules import RulesForm
from games.web.rules.last_used import last_rules, remember_rules
from games.web.sending import now

_CLOCKS = (15, 30, 60, 120, 300)
_ENDINGS_FOR_ONE = [
    ending
    for ending in CHOICES["ending"]
    if fewest_seats(make_rules(overrides={"ending": ending})) == 1
]


def _seat_choices() -> list[tuple[int, str]]:
    # Translators: How many players a table has seats for.
    up_to = gettext("Up to %(count)s")
    several = ((n, up_to % {"count": n}) for n in range(MIN_SEATS, MAX_SEATS + 1))
    return [(1, gettext("Just me")), *several]


class SetupForm(forms.Form):
    """What a host may change until the start, beginning from `setup`. See setup/fields.html."""

    kind = forms.ChoiceField(choices=[("live", "live"), ("days", "days")], required=False)
    max_seats = forms.TypedChoiceField(
        label=gettext_lazy("Seats"),
        choices=_seat_choices,
        widget=forms.Select({"data-alone-under": " ".join(_ENDINGS_FOR_ONE)}),
        coerce=int,
    )
    decision_seconds = forms.TypedChoiceField(
        label=gettext_lazy("Time to decide"), coerce=int, required=False, empty_value=None
    )
    turn_days = forms.TypedChoiceField(
        label=gettext_lazy("Time for a turn"), coerce=int, required=False, empty_value=None
    )
    coach = forms.BooleanField(
        label=gettext_lazy("Coach"),
        help_text=gettext_lazy("Players may ask for hints."),
        required=False,
    )

    def __init__(self, *args: Any, setup: Setup, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._before = setup
        clock, days = self.fields["decision_seconds"], self.fields["turn_days"]
        assert isinstance(clock, forms.ChoiceField)
        assert isinstance(days, forms.ChoiceField)
        clock.choices = _clock_choices(setup.decision_seconds)
        days.choices = turn_days_choices(setup.turn_days)
        if KINDS[setup.kind].real_dice:
            for name in ("kind", "decision_seconds", "turn_days", "coach"):
                del self.fields[name]
        self._chosen = [name for name in self.fields if name in Setup.__dataclass_fields__]
        self.initial.update({name: getattr(setup, name) for name in self._chosen})
        self.initial["turn_days"] = setup.turn_days or TURN_DAYS
        self.house_rules = (
            RulesForm(self.data, beside=[*self.fields, "csrfmiddlewaretoken"])
            if self.is_bound
            else RulesForm.showing(setup.rules)
        )

    def clean_max_seats(self) -> int:
        seats: int = self.cleaned_data["max_seats"]
        if seats < fewest_seats(self.house_rules.rules()):
            raise forms.ValidationError(
                gettext("“Just me” needs a game of rounds. Choose more seats, or that ending.")
            )
        return seats

    def is_valid(self) -> bool:
        return super().is_valid() and self.house_rules.is_valid()

    def setup(self) -> Setup:
        chosen = {name: self.cleaned_data[name] for name in self._chosen}
        chosen["kind"] = chosen.get("kind") or self._before.kind
        setup = replace(self._before, rules=self.house_rules.rules(), **chosen)
        # The other kind's fields are hidden, but still sent.
        if KINDS[setup.kind].played_together:
            return replace(setup, turn_days=None)
        days = setup.turn_days or TURN_DAYS
        return replace(setup, turn_days=days, public=False, decision_seconds=None)


class TableForm(NameForm, SetupForm):
    public = forms.BooleanField(
        label=gettext_lazy("List it in the lobby"),
        help_text=gettext_lazy("Anyone can join or watch. A public table always has a clock."),
        widget=forms.CheckboxInput({"data-clock": PUBLIC_DECISION_SECONDS}),
        required=False,
    )


def _clock_choices(current: int | None) -> list[tuple[int | str, str]]:
    # A program may have opened the table with a clock that the form does not offer.
    clocks = sorted({*_CLOCKS, current} if current else _CLOCKS)
    return [("", gettext("No clock")), *((n, _clock_in_words(n)) for n in clocks)]


def _clock_in_words(seconds: int) -> str:
    if seconds % 60:
        return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}
    minutes = seconds // 60
    return ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes}


def turn_days_choices(current: int | None = None) -> list[tuple[int, str]]:
    offered = sorted({1, 2, 3, 7, 14, current or TURN_DAYS})
    return [(n, ngettext("%(count)s day", "%(count)s days", n) % {"count": n}) for n in offered]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    setup = Setup(last_rules(request))
    if "public" in request.GET:
        setup = replace(setup, public=True, decision_seconds=PUBLIC_DECISION_SECONDS)
    elif "days" in request.GET:
        setup = replace(setup, kind="days", max_seats=MIN_SEATS)
    form = TableForm(request, request.POST or None, setup=setup)
    page = partial(render, request, "new_table.html", {"form": form})
    if form.is_valid():
        setup = form.setup()
        try:
            NEW_TABLES.spend(address_of(request))
            table = open_table(form.player(), setup, now()).table
        except RateLimited as refusal:
            return form_again(request, refusal, page)
        remember_rules(request, setup.rules)
        return redirect(table)
    if not form.is_bound and (
        shared := RulesForm.from_link(request.GET, beside=["public", "days"])
    ):
        form.house_rules = RulesForm.showing(shared.rules()) if shared.is_valid() else shared
    return page()
