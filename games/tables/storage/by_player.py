"""Finding a player's tables."""

from uuid import UUID

from django.db.models import Q, QuerySet

from farkelsite.accounts.models import Player
from games.models import Device, HeldSeat, Seat, SeatRequest, Table


def tables_naming(player: Player, *, live: bool = False) -> list[str]:
    """Their codes, newest first, so that a game in progress is never kept waiting."""
    groups = Device.objects.filter(player=player).values("member__group")
    ways = [Q(host=player), Q(group__in=groups)] + [
        Q(code__in=model.objects.filter(player=player).values("table"))
        for model in (Seat, HeldSeat, SeatRequest)
    ]
    # One query for each, since joined by OR they would use no index.
    tables = Table.objects.live() if live else Table.objects.all()
    found = {row for way in ways for row in tables.filter(way).values_list("created_at", "code")}
    return [code for _, code in sorted(found, reverse=True)]


def turns_waiting_for(player_id: UUID) -> QuerySet[Seat]:
    """The player's seats that are to move in games over days, the most urgent first."""
    waiting = Seat.objects.filter(player=player_id, turn_ends_at__isnull=False)
    return waiting.order_by("turn_ends_at")
