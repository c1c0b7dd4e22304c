"""The files that a review offers."""

import json

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.tables.output.records import record_of
from games.tables.state import TableState
from games.web.review.finished_games import events_that_stand, once_over
from games.web.review.score_sheet import score_sheet_csv


@require_safe
@once_over
def record_file(request: HttpRequest, state: TableState) -> HttpResponse:
    # All ASCII, so it survives being saved again in any code page.
    text = json.dumps(record_of(state), indent=1) + "\n"
    return _download(state, text.encode(), "json", "application/json")


@require_safe
@once_over
def score_sheet_file(request: HttpRequest, state: TableState) -> HttpResponse:
    sheet = score_sheet_csv([seat.name for seat in state.seats], events_that_stand(state))
    return _download(state, sheet, "csv", "text/csv; charset=utf-8")


def _download(state: TableState, body: bytes, suffix: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"farkel-{state.table.code}.{suffix}")
    return HttpResponse(body, content_type, headers={"Content-Disposition": disposition})
