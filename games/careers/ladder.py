"""The three bots as a ladder: a player's record against each, one to one, and when to move up."""

from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q

from farkelsite.accounts.models import Player
from games.models import Career, Result, Seat
from games.strategy.bots.levels import LEVELS, Level
from games.tables.state import TableState

# So many wins lead to the next bot whatever the losses, so that bad luck holds nobody back.
_ENOUGH_WINS = 3


class Record(NamedTuple):
    won: int = 0
    lost: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def is_good(self) -> bool:
        return self.won > self.lost or self.won >= _ENOUGH_WINS


Records = dict[Level, Record]


def opponent_at(state: TableState) -> Level | None:
    """The bot's level, if it is a game between one person and one bot."""
    bots = [level for seat in state.seats for level in LEVELS if seat.bot == level]
    return bots[0] if len(state.seats) == 2 and bots else None


def add_game(career: Career, level: Level, *, won: bool) -> None:
    wins, losses = career.against_bots.get(level, Record())
    career.against_bots[level] = [wins + won, losses + (not won)]


def recounted(player: UUID) -> dict[str, list[int]]:
    """`Career.against_bots`, from the player's results."""
    third_seat = Seat.objects.filter(table=OuterRef("table"), number=2)
    rows = (
        Result.objects.filter(~Exists(third_seat), player=player, place__isnull=False)
        .values_list("table__seats__bot")
        .annotate(won=Count("pk", filter=Q(place=1)), lost=Count("pk", filter=Q(place=2)))
    )
    return {level: [won, lost] for level, won, lost in rows if level}


def records_of(player: Player | None) -> Records:
    return _records_in(Career.objects.filter(pk=player.pk).first() if player else None)


def records_after(state: TableState, seat: Seat, level: Level) -> Records:
    """With this game in them, even if the job that writes its result has yet to run."""
    assert state.game is not None
    result = Result.objects.filter(table=state.table.code, player=seat.player_id)
    career = Career.objects.filter(player=seat.player_id).annotate(has_it=Exists(result)).first()
    counted = career or Career()
    if not (career and career.has_it):
        add_game(counted, level, won=state.game.winner == seat.number)
    return _records_in(counted)


def step_up(records: Records, level: Level) -> Level | None:
    """The next bot up, if the record is good against this one and not yet against that."""
    above = dict(pairwise(LEVELS)).get(level)
    return above if above and records[level].is_good and not records[above].is_good else None


def _records_in(career: Career | None) -> Records:
    stored = career.against_bots if career else {}
    return {level: Record(*stored.get(level, ())) for level in LEVELS}
