"""The visitor's own date."""

from datetime import date, timedelta

from django.http import HttpRequest
from django.utils import timezone

from games.models.daily import FIRST_ZONE, LAST_ZONE


def today_of(request: HttpRequest) -> date:
    """By the site's clock, and the zone that static/js/daily/today.js has left in a cookie."""
    try:
        zone = timedelta(minutes=int(request.COOKIES.get("utc_offset", "0")))
    except (ValueError, OverflowError):
        zone = timedelta()
    return (timezone.now() + min(max(zone, LAST_ZONE), FIRST_ZONE)).date()
