"""The quick-match queue. It is rows in the database, so every process sees the same one."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from farkelsite.accounts.models import Player
from games.careers.ratings import rating_of
from games.engine import Refusal
from games.lobby.pairing import next_match
from games.models import Seat, Status, Table, Ticket
from games.models.seat import seats_one_of
from games.runtime.outbox import SITE_GROUP
from games.tables.changes import Tables
from games.tables.commands.base import new_command_id
from games.tables.commands.before_play import Leave
from games.tables.draft import Sender
from games.tables.kinds.quick import Quick
from games.tables.opening import open_quick_table
from games.tables.storage.loading import states_of

SIZES = (2, 3, 4)

# How long a ticket counts as present on the word of a process that may have crashed since.
_TRUSTED_FOR = timedelta(seconds=6)
# How long an absent player's place is kept, for a tunnel or a locked phone. They are not matched.
PLACE_KEPT_FOR = timedelta(minutes=2)


def join(tables: Tables, player: Player, size: int, *, present: bool = True) -> None:
    """Queue, or change the size wanted. A player who is already matched stays matched."""
    _settle(Ticket.objects.filter(player=player))
    now = timezone.now()
    until = now + _TRUSTED_FOR if present else now
    rating = rating_of(player)
    wish = {"players": size, "present_until": until, "rating": rating.shown if rating else None}
    Ticket.objects.get_or_create(player=player, defaults=wish | {"joined_at": now})
    Ticket.objects.filter(player=player, table=None).update(**wish)
    _match(tables, size)


def match_in_play(player: Player) -> Table | None:
    """A quick match that the player is still in. Only a program may queue for another."""
    seated = seats_one_of([player.pk])
    matches = Table.objects.filter(seated, status=Status.PLAYING, kind=Quick.name)
    states = states_of(matches, seats_only=True)
    return next((s.table for s in states if s.seat_of(player) in s.people), None)


async def withdraw(tables: Tables, player: Player) -> None:
    """Leave the queue. A match that was already made is called off, so that nobody waits."""
    if code := await tables.threads.changes.run(_drop_ticket, player):
        with suppress(Refusal):  # it has started or closed meanwhile
            await tables.change(code, Leave(type="leave", id=new_command_id()), Sender(player))


@transaction.atomic
def _drop_ticket(player: Player) -> str | None:
    ticket = Ticket.objects.select_for_update().filter(player=player).first()
    Ticket.objects.filter(player=player).delete()
    return ticket.table_id if ticket else None


def mark_gone(player: Player) -> None:
    Ticket.objects.filter(player=player).update(present_until=timezone.now())


def tend(tables: Tables, connected: Collection[str]) -> list[Ticket]:
    """Keep the queue in order, given the players who are listening here, and return it."""
    tickets = _tickets()
    if not tickets:
        return []
    now = timezone.now()
    _settle(Ticket.objects.all())
    for ticket in tickets:
        # One at a time: updates of many rows in different orders could deadlock with a match.
        if str(ticket.pk) in connected and ticket.present_until < now + _TRUSTED_FOR / 2:
            Ticket.objects.filter(pk=ticket.pk).update(present_until=now + _TRUSTED_FOR)
    for size in {ticket.players for ticket in tickets}:
        _match(tables, size)
    return _tickets()


def is_waiting(ticket: Ticket, now: datetime) -> bool:
    return ticket.table_id is None and ticket.present_until > now


def _tickets() -> list[Ticket]:
    return list(Ticket.objects.select_related("player", "table").order_by("joined_at"))


def _match(tables: Tables, size: int) -> None:
    waiting = Ticket.objects.filter(players=size, table=None, present_until__gt=timezone.now())
    queue = waiting.order_by("joined_at", "pk")
    while chosen := next_match(list(queue.all()), size, timezone.now()):
        now = tables.clock.read()
        with transaction.atomic():
            # The lock makes a rival process wait, and then pass over the tickets taken here.
            locked = queue.select_for_update(of=["self"]).select_related("player")
            tickets = list(locked.filter(pk__in=[ticket.pk for ticket in chosen]))
            if len(tickets) < size:
                continue
            table = open_quick_table([ticket.player for ticket in tickets], now).table
            Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets]).update(table=table)
        tables.outbox.put(SITE_GROUP, {"type": "lobby.matched"})


def _settle(tickets: QuerySet[Ticket]) -> None:
    """Drop the tickets of matches that are over, and of players who are long gone."""
    done = tickets.filter(table__isnull=False).exclude(table__status=Status.WAITING)
    # Whoever left a match, or never came to it, has lost their seat there.
    seat = Seat.objects.filter(table=OuterRef("table"), player=OuterRef("player"))
    for ticket in done.annotate(blameless=Exists(seat)).select_related("table"):
        same = Ticket.objects.filter(pk=ticket.pk, table=ticket.table_id)
        if ticket.blameless and ticket.table and ticket.table.started_at is None:
            # They were let down. `joined_at` is kept, which puts them at the front.
            same.update(table=None, present_until=ticket.table.ended_at)
        else:
            same.delete()
    tickets.filter(table=None, present_until__lt=timezone.now() - PLACE_KEPT_FOR).delete()
