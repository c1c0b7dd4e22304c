"""Adding a route whose replies are described in OpenAPI."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from games.protocol import shapes

# It returns the reply's data, and not a response.
Route = Callable[..., Any]

_ANY_ROUTES_REFUSALS = (400, 413, 429, 503)


class Api(NinjaAPI):
    def route(self, line: str, *refusals: int, **options: Any) -> Callable[[Route], Route]:
        """For a `line` such as "GET /tables". The view's return type is the reply's schema."""
        method, path = line.split()

        def add(view: Route) -> Route:
            # Given a dict, Ninja would check and rebuild it, which is slow and could alter it.
            @wraps(view)
            def reply(request: HttpRequest, **arguments: Any) -> HttpResponse:
                return self.create_response(request, view(request, **arguments), status=200)

            refused = dict.fromkeys(sorted({*_ANY_ROUTES_REFUSALS, *refusals}), shapes.Refusal)
            response = {200: view.__annotations__["return"]} | refused
            return self.api_operation([method], path, response=response, **options)(reply)

        return add
