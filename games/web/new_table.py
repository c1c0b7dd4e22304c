"""Opening a table for friends."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from farkelsite.accounts.forms import NameForm
from games.engine import MAX_SEATS, MIN_SEATS
from games.tables.opening import Setup, open_table

_CLOCKS = [
    ("", "No clock"),
    (15, "15 seconds"),
    (30, "30 seconds"),
    (60, "1 minute"),
    (120, "2 minutes"),
    (300, "5 minutes"),
]


class TableForm(NameForm):
    max_seats = forms.TypedChoiceField(
        label="Seats",
        choices=[(seats, f"Up to {seats}") for seats in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
        initial=MAX_SEATS,
    )
    decision_seconds = forms.TypedChoiceField(
        label="Time to decide", choices=_CLOCKS, coerce=int, required=False, empty_value=None
    )
    public = forms.BooleanField(
        label="List it in the lobby",
        help_text="Anyone can join or watch. There is always a clock: a minute unless you choose.",
        required=False,
    )

    def setup(self) -> Setup:
        chosen = self.cleaned_data
        return Setup(
            max_seats=chosen["max_seats"],
            public=chosen["public"],
            decision_seconds=chosen["decision_seconds"],
        )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    form = TableForm(request, request.POST or None, initial={"public": "public" in request.GET})
    if form.is_valid():
        return redirect(open_table(form.player(), form.setup()).table)
    return render(request, "new_table.html", {"form": form})
