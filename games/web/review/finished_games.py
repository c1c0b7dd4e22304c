"""What the views of a game that is over have in common."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from farkelsite.http.errors import error_page
from farkelsite.http.handlers import View
from games.engine import Event
from games.engine.pad import Pad
from games.protocol.refusals import NotFound
from games.tables.output.records import events_of
from games.tables.state import TableState
from games.tables.storage.loading import load


def once_over(view: Callable[[HttpRequest, TableState], HttpResponse]) -> View:
    """Until a game has been played and has ended, its table has all that there is to see."""

    @never_cache
    @wraps(view)
    def by_code(request: HttpRequest, code: str) -> HttpResponse:
        try:
            state = load(code)
        except NotFound:
            advice = gettext("Check the link with whoever sent it.")
            return error_page(request, 404, gettext("No game here"), advice)
        if state.game is None or not state.table.is_over:
            return redirect(state.table)
        return view(request, state)

    return by_code


def events_that_stand(state: TableState) -> list[Event]:
    """All of them, but for what a score pad has corrected."""
    events = events_of(state.table)
    if not isinstance(state.game, Pad):
        return events
    by = {(event["type"], event["seat"]): event.get("by", "") for event in events}
    return [e | {"by": by.get((e["type"], e["seat"]), "player")} for e in state.game.sheet]
