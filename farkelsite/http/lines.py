"""Work that requests do a few at a time, because a crowd of them would hold up the games."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Semaphore, local

from django.core.exceptions import NON_FIELD_ERRORS
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse

from farkelsite.http.admission import step_aside
from farkelsite.http.errors import ask_to_retry, busy
from farkelsite.http.handlers import Handler


class Busy(Exception):
    """A line is full, or has not moved. A form that catches this adds an error with its code."""

    code = "busy"


class Line:
    def __init__(self, *, at_once: int, most: int, patience_seconds: float) -> None:
        """`most` counts those who wait and those whose turn it is."""
        self._turns, self._room = Semaphore(at_once), Semaphore(most)
        self._patience_seconds = patience_seconds

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for one, holding nothing that other requests need. Raises `Busy`."""
        with _taken(self._room, 0):
            step_aside()
            if not connection.in_atomic_block:
                connection.close()  # which gives it back to the pool, until the next query
            with _taken(self._turns, self._patience_seconds):
                yield


@contextmanager
def _taken(semaphore: Semaphore, patience_seconds: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=patience_seconds):
        raise Busy
    try:
        yield
    finally:
        semaphore.release()


# Python runs one thread at a time, so two at once would be no quicker.
LONG_REPLIES = Line(at_once=1, most=50, patience_seconds=30)


class _Request(local):
    # Not a context variable, which would follow a command on to the event loop.
    until_replied: ExitStack | None = None


_request = _Request()


def begin_long_reply() -> None:
    """Take a turn that lasts until the reply is made. Outside a request, it does nothing."""
    if stack := _request.until_replied:
        _request.until_replied = None  # one turn is enough
        stack.enter_context(LONG_REPLIES.turn())


class LinesMiddleware:
    """Ends a long reply's turn, and answers `Busy`. Listed before gzip, which is work too."""

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            with ExitStack() as _request.until_replied:
                return self._get_response(request)
        finally:
            _request.until_replied = None

    def process_exception(self, request: HttpRequest, problem: Exception) -> HttpResponse | None:
        return busy(request) if isinstance(problem, Busy) else None

    def process_template_response(self, _: HttpRequest, page: TemplateResponse) -> HttpResponse:
        form = (page.context_data or {}).get("form")
        return ask_to_retry(page) if form and form.has_error(NON_FIELD_ERRORS, Busy.code) else page
