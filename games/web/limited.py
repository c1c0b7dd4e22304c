"""How a page answers a visitor who is over a limit."""

from collections.abc import Callable
from math import ceil

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from games.protocol.refusals import RateLimited, in_words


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
