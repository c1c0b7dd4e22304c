"""Giving a player their table for a date."""

import secrets
from dataclasses import dataclass
from datetime import date

from django.db import transaction

from farkelsite.accounts.models import Player
from games.daily import dates
from games.engine import make_rules
from games.models import Day, Status
from games.runtime.site_clock import Now
from games.tables.commands.base import Command
from games.tables.draft import Draft
from games.tables.edits import playing, seating
from games.tables.opening import open_with
from games.tables.quotas import NEW_TABLES
from games.tables.setup import Setup, blank_table

RULES = make_rules("classic", {"opening": 0, "ending": "rounds", "rounds": 10})


@dataclass
class _SitAndStart(Command):
    player: Player

    def edit(self, draft: Draft) -> None:
        seating.sit(draft, self.player)
        playing.start(draft)


@transaction.atomic
def table_for(player: Player, day: date, now: Now, address: str) -> str:
    """The code of their one game of that date or, once it is over, of a game for practice.

    Raises `RateLimited`.
    """
    # So that two devices at once get the same table.
    Player.objects.lock(player.pk)
    practice, theirs = dates.is_over(day, now.wall), player.daily_games.filter(day=day)
    begun = (
        theirs.filter(table__status=Status.PLAYING) if practice else theirs.filter(practice=False)
    )
    if game := begun.order_by("started_at").first():
        return game.table_id
    NEW_TABLES.spend(address)
    dice, _ = Day.objects.get_or_create(date=day, defaults={"secret": secrets.token_hex(32)})
    blank = blank_table(Setup(RULES, max_seats=1, kind="daily"), now)
    blank.table.secret = dice.secret
    table = open_with(blank, _SitAndStart(player), now).table
    player.daily_games.create(table_id=table.code, day=dice, started_at=now.wall, practice=practice)
    return table.code
