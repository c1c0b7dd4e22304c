"""A form that is sent twice does its work once, and gets the same reply.

When a reply is lost on the way, the browser offers to send the form again. A newcomer has no
cookie yet, so they would become a second guest, beside the seat of the first.
"""

import time
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from farkelsite.http.errors import busy
from farkelsite.http.limits import unless_redis_is_down
from farkelsite.http.lines import Busy, Line

# A random value for each showing of a page. Whoever knows it can have the reply's cookies.
_FIELD = "form_id"
_SHORTEST_ID = 32
_KEPT_SECONDS = 300
# How long a repeat waits for the first, whose process may have died.
_PATIENCE_SECONDS = 20
_UNDER_WAY = "under way"
_WAITING_FOR_THE_FIRST = Line(at_once=64, most=64, patience_seconds=0)


class RepeatedForms(MiddlewareMixin):
    """Listed after the CSRF check, which a repeat must pass too, and before the session."""

    def process_view(self, request: HttpRequest, view: Any, *_: object) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        if (key := _take_key(request)) is None:
            return None
        try:
            first = unless_redis_is_down(lambda: _first_reply(key))
        except Busy:
            return busy(request)
        if first is None:
            request.META[_FIELD] = key
        return first

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if key := request.META.get(_FIELD):
            unless_redis_is_down(lambda: _remember(key, response))
        return response


def _take_key(request: HttpRequest) -> str | None:
    """The same for a repeat, though not if anything was typed or chosen differently."""
    fields = request.POST.copy()
    if len(form_id := fields.get(_FIELD, "")) < _SHORTEST_ID:
        return None
    # Some forms refuse a field that they don't know.
    del fields[_FIELD]
    request.POST = fields  # type: ignore[assignment]
    sent = [item for item in fields.lists() if item[0] != "csrfmiddlewaretoken"]
    return "form:" + salted_hmac(_FIELD, ascii([form_id, request.path, sent])).hexdigest()


def _first_reply(key: str) -> HttpResponse | None:
    """None if this is the first, or the first came to nothing."""
    if cache.add(key, _UNDER_WAY, _PATIENCE_SECONDS):
        return None
    with _WAITING_FOR_THE_FIRST.turn():
        while not cache.add(key, _UNDER_WAY, _PATIENCE_SECONDS):
            if isinstance(reply := cache.get(key), tuple):
                again = HttpResponseRedirect(reply[0])
                again.cookies = reply[1]
                return again
            time.sleep(0.05)
    return None


def _remember(key: str, response: HttpResponse) -> None:
    """A form that did its work redirects. One that was refused may be tried afresh."""
    if isinstance(response, HttpResponseRedirect):
        cache.set(key, (response.url, response.cookies), _KEPT_SECONDS)
    else:
        cache.delete(key)
