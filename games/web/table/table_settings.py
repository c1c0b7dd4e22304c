"""The host changes a private table's settings while it is waiting."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.engine import Refusal
from games.players.guests import player_of
from games.protocol.refusals import TooFewSeats, in_words
from games.tables.commands.from_pages import Reconfigure, require_configurable
from games.tables.setup import setup_of
from games.tables.storage.loading import load
from games.web.sending import send
from games.web.table.new_table import SetupForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table_settings(request: HttpRequest, code: str) -> HttpResponse:
    player = player_of(request)
    try:
        state = load(code)
        require_configurable(state, player)
        form = SetupForm(request.POST or None, setup=setup_of(state))
        if form.is_valid():
            send(code, Reconfigure(form.setup()), player)
            return redirect(state.table)
    except TooFewSeats as refusal:
        form.add_error("max_seats", in_words(refusal))
    except Refusal as refusal:
        messages.error(request, in_words(refusal))
        return redirect("table", code)
    return render(request, "table/settings.html", {"form": form, "table": state.table})
