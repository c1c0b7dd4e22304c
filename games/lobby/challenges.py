"""One tap that invites one person to a game for two, and the taps that answer it."""

from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from django.db import transaction

from farkelsite.accounts.models import Player
from games.engine import CLASSIC, Refusal
from games.lobby import invitations
from games.models import Block, HeldSeat, Seat, Table
from games.protocol.refusals import NotInvited
from games.tables import durations
from games.tables.changes import Tables
from games.tables.commands.base import new_command_id
from games.tables.commands.before_play import Leave
from games.tables.commands.invited import AcceptInvitation, DeclineInvitation
from games.tables.draft import Sender
from games.tables.kinds.base import KINDS
from games.tables.opening import open_table
from games.tables.setup import Setup

SETUPS = {
    "now": Setup(max_seats=2),
    # A classic game is about twenty turns each, which would take weeks.
    "days": Setup(replace(CLASSIC, target=5000), 2, kind="days", turn_days=durations.TURN_DAYS),
}


def challenge(tables: Tables, player: Player, rival: UUID, setup: Setup) -> Table:
    """The table for the two, with `player` seated. Raises a `Refusal`.

    It is new only if neither has challenged the other already.
    """
    now, stale = tables.clock.read(), []
    with transaction.atomic():
        # Locked, so that a double tap, or two who challenge each other, get one table.
        Player.objects.lock(player.pk, rival)
        made = _challenges_between(player.pk, rival, setup)
        if KINDS[setup.kind].played_together:
            stale = [t for t in made if now.wall - t.created_at > durations.SAME_EVENING]
        table = next((table for table in made if table not in stale), None)
        if table is None:
            invited = invitations.spend_on(player, [rival])
            table = open_table(player, setup, now, invited, starts_itself=True).table
    tables.change_and_wait(table.code, AcceptInvitation(), Sender(player))
    for old in stale:
        with suppress(Refusal):  # it is the rival's, or has just been answered
            leave = Leave(type="leave", id=new_command_id())
            tables.change_and_wait(old.code, leave, Sender(player))
    return table


def _challenges_between(one: UUID, other: UUID, setup: Setup) -> list[Table]:
    both = [one, other]
    held = invitations.standing(both).filter(table__host__in=both, table__last_starter=None)
    alike = held.filter(table__kind=setup.kind, table__max_seats=setup.max_seats)
    return [each.table for each in alike.select_related("table")]


async def answer(tables: Tables, player: Player, code: str, *, accept: bool) -> None:
    """From a page that is not the table's. Safe to repeat."""
    if not await tables.threads.reads.run(_has_a_place, player, code):
        raise NotInvited
    await tables.change(code, AcceptInvitation() if accept else _decline(), Sender(player))


def _has_a_place(player: Player, code: str) -> bool:
    """Asked first, so that the refusal does not show whether a table has the code."""
    places = (HeldSeat.objects.all(), Seat.objects.all())
    return any(rows.filter(table=code, player=player).exists() for rows in places)


def block(tables: Tables, player: Player, other: Player) -> None:
    """It declines what the other has sent, so that they are not left waiting."""
    sent = invitations.standing([player.pk]).filter(table__host=other)
    codes = set(sent.values_list("table", flat=True))
    Block.objects.get_or_create(player=player, blocked=other)
    for code in codes:
        with suppress(Refusal):  # it has closed meanwhile
            tables.change_and_wait(code, _decline(), Sender(player))


def _decline() -> DeclineInvitation:
    return DeclineInvitation(type="decline_invitation", id=new_command_id())
