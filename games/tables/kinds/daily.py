"""The daily game: one seat, and the dice that everyone has on that date."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from farkelsite.accounts.models import Player
from games.models import DailyGame, Day, Table
from games.protocol.refusals import Forbidden, Why
from games.tables.kinds.base import Due
from games.tables.kinds.live import Live, close
from games.tables.state import TableState

# How long an idle game is kept open. Its date is over everywhere long before.
_LIFE = timedelta(days=7)


class Daily(Live):
    name = "daily"
    has_host = False
    first_released = False
    has_rematch = False
    has_results = False
    fixed_seats = True
    shares_dice = True

    def reveals_secret(self, table: Table) -> bool:
        return table.is_over and Day.objects.get(secret=table.secret).ends_at <= timezone.now()

    def require_may_see(self, table: Table, viewer: Player | None) -> None:
        day = Day.objects.get(secret=table.secret)
        if day.ends_at <= timezone.now():
            return
        knows_the_dice = Q(table=table.code) | Q(day=day, counts=True)
        if not (viewer and DailyGame.objects.filter(knows_the_dice, player=viewer).exists()):
            raise Forbidden(Why.spoils_the_day)

    def countdown(self, state: TableState) -> None:
        return None

    def nudge_from(self, state: TableState) -> None:
        return None

    def due_while_playing(self, state: TableState) -> Iterator[Due]:
        yield Due(state.table.waiting_since + _LIFE, close)
