"""What pages do about limits."""

from collections.abc import Callable
from functools import wraps
from math import ceil

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext

from farkelsite.http.errors import error_page
from farkelsite.http.limits import address_of
from games.players.guests import player_of
from games.protocol.refusals import Forbidden, RateLimited, in_words, refusal_json
from games.tables.kind import KINDS
from games.tables.quotas import try_code

View = Callable[..., HttpResponse]


def too_many(response: HttpResponse, refusal: RateLimited) -> HttpResponse:
    response.status_code = 429
    response["Retry-After"] = ceil(refusal.retry_after)
    add_never_cache_headers(response)
    return response


def form_again(
    request: HttpRequest, refusal: RateLimited, page: Callable[[], HttpResponse]
) -> HttpResponse:
    """The `page` with its form as it was filled in, and why it did not go through."""
    messages.error(request, in_words(refusal))
    return too_many(page(), refusal)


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
