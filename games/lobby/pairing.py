"""Who plays whom: close ratings at first, and anyone after a short wait."""

from collections.abc import Sequence
from datetime import datetime
from math import inf

from games.models import Ticket
from games.models.rating import FIRST_RATING

FIRST_GAP = 100
GAP_PER_SECOND = 30
SECONDS_UNTIL_ANYONE = 10


def next_match(queue: Sequence[Ticket], size: int, now: datetime) -> list[Ticket]:
    """The longest waiter who can be given a game, with the closest others, in `queue`'s order."""
    for first in queue:
        waited = (now - first.joined_at).total_seconds()
        reach = inf if waited >= SECONDS_UNTIL_ANYONE else FIRST_GAP + GAP_PER_SECOND * waited
        near = [other for other in queue if other is not first and _gap(first, other) <= reach]
        if len(near) >= size - 1:
            # Accounts with accounts if there is a choice, since one guest makes a game unrated.
            near.sort(key=lambda t: ((t.rating is None) != (first.rating is None), _gap(first, t)))
            chosen = {first, *near[: size - 1]}
            return [ticket for ticket in queue if ticket in chosen]
    return []


def _gap(one: Ticket, other: Ticket) -> int:
    return abs((one.rating or FIRST_RATING) - (other.rating or FIRST_RATING))
