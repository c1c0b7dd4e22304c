"""What a page that is found by a code checks first: the limit on guesses, and who may see it."""

from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext

from farkelsite.http.errors import error_page
from farkelsite.http.handlers import View
from farkelsite.http.limits import address_of
from games.players.guests import player_of
from games.protocol.refusals import Forbidden, RateLimited, in_words, refusal_json
from games.tables.kinds.base import KINDS
from games.tables.quotas import try_code
from games.web.limited import too_many


def guard_code(view: View, *, as_json: bool = False) -> View:
    """For every view that takes a table's code, since each shows something of the table."""

    @wraps(view)
    def guarded(request: HttpRequest, code: str, **more: str) -> HttpResponse:
        player = player_of(request)
        try:
            if table := try_code(code, address_of(request), player):
                KINDS[table.kind].require_may_see(table, player)
        except Forbidden as refusal:
            refused = (
                JsonResponse(refusal_json(refusal), status=403)
                if as_json
                else render(request, "daily/no_spoilers.html", status=403)
            )
            add_never_cache_headers(refused)
            return refused
        except RateLimited as refusal:
            if as_json:
                return too_many(JsonResponse(refusal_json(refusal)), refusal)
            return too_many(
                error_page(request, 429, gettext("Not so fast"), in_words(refusal)), refusal
            )
        return view(request, code, **more)

    return guarded
