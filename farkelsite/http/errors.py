"""Error pages that say what to do next."""

from functools import cache

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext

from farkelsite.http.reader_language import in_readers_language, language_of

_RETRY_SECONDS = 5


def error_page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    return render(request, "error.html", {"title": title, "advice": advice}, status=status)


@in_readers_language
def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = gettext(
            "This site doesn't know itself by that address. Whoever runs it can start it "
            "with --public-url, or set FARKEL_PUBLIC_URL, to the address that visitors use."
        )
        return _error(request, 400, "wrong_host", gettext("Wrong address"), advice)
    return _error(
        request,
        400,
        "bad_message",
        gettext("Bad request"),
        gettext("That request couldn't be read."),
    )


def too_large_advice() -> str:
    return f"A request's body can have at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."


@in_readers_language
def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(
        request,
        404,
        "not_found",
        gettext("Nothing here"),
        gettext("There is no page at this address."),
    )


@in_readers_language
def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = gettext(
        "Go back, reload the page and try again. Farkel needs cookies to remember your seat."
    )
    if reason.startswith("Origin checking failed"):
        advice = gettext(
            "The form came from another address than this site's. Behind a proxy or a tunnel, "
            "start the site with --public-url, or set FARKEL_PUBLIC_URL."
        )
    return _error(request, 403, "forbidden", gettext("That didn’t go through"), advice)


@in_readers_language
def busy(request: HttpRequest) -> HttpResponse:
    """For a request that was turned away before it did anything. Quick enough for a crowd."""
    if request.path.startswith("/api/"):
        message = gettext("The site is busy. Try again in a few seconds.")
        return ask_to_retry(JsonResponse({"code": "unavailable", "message": message}))
    return ask_to_retry(HttpResponse(_busy_page(language_of(request))))


def ask_to_retry(response: HttpResponse) -> HttpResponse:
    response.status_code = 503
    response["Retry-After"], response["Cache-Control"] = _RETRY_SECONDS, "no-store"
    return response


@cache
def _busy_page(language: str) -> str:
    with translation.override(language):
        advice = gettext(
            "Reload this page in a few seconds. If you had filled in a form, that sends it again."
        )
        return render_to_string(
            "error.html", {"title": gettext("The site is busy"), "advice": advice}
        )


def _error(request: HttpRequest, status: int, code: str, title: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": advice}, status=status)
    # Without the request, since the error may have come before the session was read.
    context = {"title": title, "advice": advice, "csrf_token": get_token(request)}
    return HttpResponse(render_to_string("error.html", context), status=status)
