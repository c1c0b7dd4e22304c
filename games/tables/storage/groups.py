"""Following a group from a table to its rematches."""

from django.db.models import QuerySet

from farkelsite.accounts.models import Player
from games.models import Status, Table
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


def _used() -> QuerySet[Table]:
    return Table.objects.exclude(status=Status.ABANDONED, started_at=None)
