"""The reader's language, where the middleware has not chosen it: before that, or on a thread."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from farkelsite.http.handlers import View

T = TypeVar("T")


def in_language(language: str, work: Callable[[], T]) -> T:
    """Most work is in the active one already, and switching would cost every move something."""
    if language == translation.get_language():
        return work()
    with translation.override(language):
        return work()


def language_of(request: HttpRequest) -> str:
    """One of those on offer. It makes no query."""
    if hasattr(request, "LANGUAGE_CODE"):  # the middleware has run
        return translation.get_language()
    return translation.get_language_from_request(request)


def in_readers_language(view: View) -> View:
    @wraps(view)
    def translated(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return in_language(language_of(request), lambda: view(request, *args, **kwargs))

    return translated
