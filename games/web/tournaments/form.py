"""What an organiser is asked. See templates/tournaments/new.html."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy, ngettext

from games.engine import CLASSIC
from games.tournaments import organising
from games.tournaments.organising import ROUNDS, TABLE_SIZES, Plan
from games.web.name_form import NameForm
from games.web.rules.house_rules import RulesForm

SHORT_GAME = replace(CLASSIC, target=3000, ending="equal_turns")
_CLOCKS = (15, 30, 60, 120)
_MINUTES_A_DAY = 24 * 60


class FormatForm(forms.Form):
    """The choices that bear on how long it takes."""

    dice = forms.ChoiceField(choices=[("live", "live"), ("pad", "pad")], initial="live")
    # The rules have a `rounds` of their own.
    round_count = forms.TypedChoiceField(
        label=gettext_lazy("Games each"),
        choices=[(n, n) for n in ROUNDS],
        coerce=int,
        initial=Plan.rounds,
    )
    table_size = forms.TypedChoiceField(
        label=gettext_lazy("Players a table"),
        choices=[(n, n) for n in TABLE_SIZES],
        coerce=int,
        initial=Plan.table_size,
    )
    decision_seconds = forms.TypedChoiceField(
        label=gettext_lazy("Time to decide"),
        choices=lambda: [
            (n, ngettext("%(count)s second", "%(count)s seconds", n) % {"count": n})
            for n in _CLOCKS
        ],
        coerce=int,
        initial=Plan.decision_seconds,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.house_rules = (
            RulesForm(self.data, beside=[*self.fields, "csrfmiddlewaretoken"])
            if self.is_bound
            else RulesForm.showing(SHORT_GAME)
        )

    def value_of(self, name: str) -> Any:
        """The usual one, for a field that is at fault or not yet sent."""
        self.is_valid()
        return getattr(self, "cleaned_data", {}).get(name, self.fields[name].initial)

    def plan(self) -> Plan:
        return Plan(
            name="",
            rules=self.house_rules.rules(),
            table_size=self.value_of("table_size"),
            rounds=self.value_of("round_count"),
            decision_seconds=self.value_of("decision_seconds"),
            real_dice=self.value_of("dice") == "pad",
        )


class TournamentForm(NameForm, FormatForm):
    title = forms.CharField(
        label=gettext_lazy("Name of the tournament"),
        error_messages={"required": gettext_lazy("Give the tournament a name.")},
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    starts_at = forms.DateTimeField(
        label=gettext_lazy("Starting time"),
        help_text=gettext_lazy("Leave it empty to start when you say so."),
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        required=False,
    )
    # The browser's, on the day that was chosen.
    minutes_east = forms.IntegerField(
        min_value=1 - _MINUTES_A_DAY,
        max_value=_MINUTES_A_DAY - 1,
        widget=forms.HiddenInput,
        required=False,
    )
    public = forms.BooleanField(
        label=gettext_lazy("List it in the lobby"),
        help_text=gettext_lazy("Anyone can then join or watch."),
        required=False,
    )
    plays = forms.BooleanField(label=gettext_lazy("I’m playing too"), required=False)

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(request, *args, **kwargs)
        # Nobody reads the name of someone who only organises.
        self.fields["name"].required &= bool(self["plays"].data)

    def clean_title(self) -> str:
        return organising.clean_title(self.cleaned_data["title"])

    def clean(self) -> None:
        typed: datetime | None = self.cleaned_data.get("starts_at")
        if typed is None:
            return
        east = self.cleaned_data.get("minutes_east")
        try:
            if east is None:
                raise ValidationError(gettext("Your time zone didn’t come through. Try again."))
            self.cleaned_data["starts_at"] = typed.replace(tzinfo=timezone(timedelta(minutes=east)))
            organising.check_start(self.cleaned_data["starts_at"])
        except ValidationError as problem:
            self.add_error("starts_at", problem)

    def is_valid(self) -> bool:
        return super().is_valid() and self.house_rules.is_valid()

    @property
    def unfolded(self) -> bool:
        """Whether there is a problem among the choices that are folded away."""
        return bool({*self.errors, *self.house_rules.errors} - {"title", "name", "dice"})

    def plan(self) -> Plan:
        rest = {name: self.value_of(name) for name in ("public", "starts_at")}
        return replace(super().plan(), name=self.value_of("title"), **rest)
