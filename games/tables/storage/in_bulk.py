"""The two writes that alter many tables at once, and so are not commands.

Each raises the versions of those that it alters. Nothing is broadcast: the hubs catch up.
"""

from datetime import datetime

from django.db import transaction
from django.db.models import F

from games.models import Group, Status, Table


@transaction.atomic
def delete_unused_rooms(closed_before: datetime) -> None:
    rooms = Table.objects.filter(status=Status.ABANDONED, started_at=None)
    rooms = rooms.filter(ended_at__lt=closed_before, tournament=None)
    groups = set(rooms.values_list("group", flat=True))
    Table.objects.filter(rematch__in=rooms).update(rematch=None, version=F("version") + 1)
    rooms.delete()
    Group.objects.filter(code__in=groups - {None}, tables=None).delete()


def make_final(tournament: str) -> None:
    """The tournament's tables so far take no more corrections."""
    still_open = Table.objects.filter(tournament=tournament, final=False)
    still_open.update(final=True, version=F("version") + 1)
