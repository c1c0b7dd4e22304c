"""Every refusal is a `{"code", "message"}` that names the field at fault."""

from math import ceil

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from farkelsite.http.errors import busy
from farkelsite.http.lines import Busy
from games.engine import InvalidRules, Refusal
from games.protocol.refusals import (
    BadMessage,
    Forbidden,
    NotSignedIn,
    RateLimited,
    Unavailable,
    Why,
    refusal_json,
)
from games.strategy.hypothetical import InvalidPosition

_STATUS = {
    "not_signed_in": 401,
    "bad_token": 401,
    "banned": 403,
    "cannot_invite": 403,
    "forbidden": 403,
    "not_host": 403,
    "barred": 403,
    "not_found": 404,
    "too_few_players": 409,
    "tournament_full": 409,
    "wrong_status": 409,
    "rate_limited": 429,
    "unavailable": 503,
}


class BadRules(Refusal):
    code = "bad_rules"


def install(api: NinjaAPI) -> None:
    for kind in (
        Refusal,
        InvalidRules,
        InvalidPosition,
        ValidationError,
        HttpError,
        AuthenticationError,
        OperationalError,
        InterfaceError,
    ):
        api.add_exception_handler(kind, _respond)
    api.add_exception_handler(Busy, lambda request, _: busy(request))


def _respond(request: HttpRequest, problem: object) -> HttpResponse:
    refusal = _as_refusal(problem)
    status = _STATUS.get(refusal.code, 400)
    response = JsonResponse(refusal_json(refusal), status=status)
    if isinstance(refusal, RateLimited):
        response["Retry-After"] = ceil(refusal.retry_after)
    elif isinstance(refusal, Unavailable):
        response["Retry-After"] = 1
    return response


def _as_refusal(problem: object) -> Refusal:
    match problem:
        case Refusal():
            return problem
        case InvalidRules():
            return BadRules(str(problem))
        case InvalidPosition():
            return BadMessage(str(problem))
        case ValidationError(errors=[error, *_]):
            # The place begins with "body" and the argument's name, or with "query".
            place = error["loc"][2 if error["loc"][0] == "body" else 1 :]
            return BadMessage(f"{place[0] if place else 'body'}: {error['msg']}.")
        case AuthenticationError():
            return NotSignedIn(Why.no_token)
        case HttpError(status_code=403):
            return Forbidden(Why.no_csrf_token)
        case HttpError(__cause__=BadMessage() as cause):
            return BadMessage(f"body: {cause.message}")
        case HttpError():
            return BadMessage("body: Send a JSON object.")
    return Unavailable()
