"""The reader's language, for a reply that may be made before the middleware has chosen it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import translation

View = Callable[..., HttpResponse]


def language_of(request: HttpRequest) -> str:
    """One of those on offer. It makes no query."""
    if hasattr(request, "LANGUAGE_CODE"):  # the middleware has run
        return translation.get_language()
    return translation.get_language_from_request(request)


def in_readers_language(view: View) -> View:
    @wraps(view)
    def translated(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with translation.override(language_of(request)):
            return view(request, *args, **kwargs)

    return translated
