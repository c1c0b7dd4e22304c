from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from farkelsite.http.errors import error_page
from farkelsite.http.handlers import View
from games.models import Tournament
from games.tables.codes import read_code


def of_tournament(view: Callable[[HttpRequest, Tournament], HttpResponse]) -> View:
    """Gives a view the tournament in place of its code, however that was typed."""

    @wraps(view)
    def with_tournament(request: HttpRequest, code: str) -> HttpResponse:
        if tournament := Tournament.objects.filter(code=read_code(code) or "").first():
            return view(request, tournament)
        advice = gettext("Check the link with whoever sent it.")
        return error_page(request, 404, gettext("No tournament here"), advice)

    return with_tournament
