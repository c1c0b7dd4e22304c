"""Which dates can be played. A date lasts 50 hours, from the first time zone to the last."""

import re
from datetime import date, datetime

from games.models.daily import FIRST_ZONE, LAST_ZONE

# As far back as the calendar goes.
EARLIEST = date(2020, 1, 1)
PATTERN = "[0-9]{4}-[0-9]{2}-[0-9]{2}"


def read_date(text: str) -> date:
    """Raises `ValueError`. `fromisoformat` alone would take "2026-W01-1" too."""
    if not re.fullmatch(PATTERN, text):
        raise ValueError(text)
    return date.fromisoformat(text)


def has_begun(day: date, now: datetime) -> bool:
    return day <= (now + FIRST_ZONE).date()


def is_over(day: date, now: datetime) -> bool:
    return day < oldest_open(now)


def oldest_open(now: datetime) -> date:
    return (now + LAST_ZONE).date()
