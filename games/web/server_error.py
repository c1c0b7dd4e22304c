"""The page for an error that nothing else has answered."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from farkelsite.http.reader_language import in_readers_language
from games.protocol.refusals import Unavailable

_RETRY_SECONDS = 5


@in_readers_language
def server_error(request: HttpRequest) -> HttpResponse:
    """A database that does not answer is an outage to wait out, and not a fault."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError | Unavailable):
        return defaults.server_error(request)
    # Without the request, whose session is in the database.
    page = render_to_string("unavailable.html", {"from_form": request.method == "POST"})
    response = HttpResponse(page, status=503)
    response["Retry-After"] = _RETRY_SECONDS
    if request.method == "GET":
        response["Refresh"] = _RETRY_SECONDS
    return response
