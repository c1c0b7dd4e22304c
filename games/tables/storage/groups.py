"""Queries across tables: a group's, a player's, and those that were never used."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet

from farkelsite.accounts.models import Player
from games.models import Device, Group, HeldSeat, Seat, SeatRequest, Status, Table
from games.runtime.site_clock import Now
from games.tables.edits.membership import belongs, ended_long_ago
from games.tables.state import TableState
from games.tables.storage.loading import load


def following(table: Table) -> TableState | None:
    """The table's rematch, unless its waiting room closed unused."""
    found = _used().filter(code=table.rematch_id or "").exists()
    return load(table.rematch_id or "") if found else None


def newest_code(table: Table) -> str:
    """The group's latest table, passing over waiting rooms that closed unused."""
    used = _used().filter(group=table.group_id or "")
    return used.exclude(rematch__in=used).values_list("code", flat=True).first() or table.code


def leads_on_to(state: TableState, player: Player | None, now: Now) -> Table | None:
    """The group's newest table, if this one's link should take `player` there.

    Someone who has just played here sees the result first, until the rematch starts.
    """
    table = state.table
    if player is None or table.public or not table.is_over:
        return None
    code = newest_code(table)
    if code == table.code or not belongs(newest := load(code), player):
        return None
    # Over days, they may be seeing the result for the first time however late they come.
    fresh = not (state.kind.played_together and ended_long_ago(state, now))
    lingering = state.game and state.seat_of(player) and fresh
    return None if lingering and newest.table.started_at is None else newest.table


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


@transaction.atomic
def delete_unused_rooms(closed_before: datetime) -> None:
    rooms = Table.objects.filter(status=Status.ABANDONED, started_at=None)
    rooms = rooms.filter(ended_at__lt=closed_before, tournament=None)
    groups = set(rooms.values_list("group", flat=True))
    Table.objects.filter(rematch__in=rooms).update(rematch=None, version=F("version") + 1)
    rooms.delete()
    Group.objects.filter(code__in=groups - {None}, tables=None).delete()


def _used() -> QuerySet[Table]:
    return Table.objects.exclude(status=Status.ABANDONED, started_at=None)
