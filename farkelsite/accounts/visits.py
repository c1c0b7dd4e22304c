"""Noting when each guest was last here, by page, token or socket, with one write an hour."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.decorators import sync_only_middleware

from farkelsite.accounts.models import Player
from farkelsite.http.handlers import Handler

# A guest's last visit may be this much later than their `last_seen_at`.
PRECISION = timedelta(hours=1)


def note_visits(players: Iterable[Player]) -> None:
    now = timezone.now()
    due = {p.pk for p in players if p.is_guest and p.last_seen_at < now - PRECISION}
    if not due:
        return
    # Nobody is turned away for this, or waits for a row. Their next visit tries again.
    with suppress(OperationalError), transaction.atomic():
        free = Player.objects.filter(pk__in=due).select_for_update(skip_locked=True, no_key=True)
        Player.objects.filter(pk__in=free).update(last_seen_at=now)


@sync_only_middleware
def note_page_visits(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # Not for a reply that never asked who it was for, which would cost it two queries.
        asked = request.session.accessed and response.status_code < 500
        if asked and request.user.is_authenticated:
            note_visits([request.user])
        return response

    return middleware
