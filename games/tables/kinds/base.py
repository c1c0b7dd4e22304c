"""What differs between kinds of table. Each kind is a module beside this one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from games.engine import DiceSource, FairDice
from games.models import DeadlineLane, Seat, Status, Table
from games.tables import durations

if TYPE_CHECKING:
    from farkelsite.accounts.models import Player
    from games.runtime.site_clock import Now
    from games.tables.draft import Draft
    from games.tables.state import TableState

KINDS: dict[str, Kind] = {}


class Due(NamedTuple):
    """What a table will do if nobody acts, and when, in site time."""

    at: datetime
    edit: Callable[[Draft], None]
    lane: DeadlineLane = DeadlineLane.CLOCK


class Kind(ABC):
    """Other code asks the kind, and never tests its name."""

    # Stored in `Table.kind`, so it never changes.
    name: ClassVar[str]
    # What clients are told, if that is another kind's name.
    reported_as: ClassVar[str | None] = None
    has_host: ClassVar[bool] = True
    # The quick-match queue chose its players.
    from_queue: ClassVar[bool] = False
    # Those whom it was opened for keep their seats, on the same devices, and nobody else gets one.
    fixed_seats: ClassVar[bool] = False
    # If not, seat 0 begins.
    draws_for_first: ClassVar[bool] = True
    # People roll their own dice and enter each turn's total, so there are no moves and no bots.
    real_dice: ClassVar[bool] = False
    # Whether people are expected to be there. If not, being offline or idle counts for nothing.
    played_together: ClassVar[bool] = True
    # Whether 0.1.0 had it, so that its games can have records of format 1.
    first_released: ClassVar[bool] = True
    # The kind of its rematch, if that is another.
    rematch_kind: ClassVar[str | None] = None
    has_rematch: ClassVar[bool] = True
    # Other tables have the same dice, so those who have yet to play them may not see it.
    shares_dice: ClassVar[bool] = False
    # Whether its games go into players' results and totals.
    has_results: ClassVar[bool] = True
    # Whether watchers see the chances of winning change within a turn.
    shows_chances_in_turn: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        assert cls.name not in KINDS, f"{cls} needs a name of its own."
        KINDS[cls.name] = cls()

    def require_may_sit(self, state: TableState, player: Player) -> None:
        state.require_not_barred(player)

    def require_may_see(self, table: Table, viewer: Player | None) -> None:  # noqa: B027
        """Only a kind that `shares_dice` may refuse, or make a query."""

    def may_keep_score(self, state: TableState, player: Player) -> bool:
        """Whether `player` may enter totals, at a table with real dice. It may make a query."""
        return state.seat_of(player) is not None

    def reveals_secret(self, table: Table) -> bool:
        return table.is_over

    def after_leaving(self, draft: Draft) -> None:  # noqa: B027
        """Someone has left the waiting room."""

    def starts_itself(self, state: TableState, now: Now) -> bool:
        """Whether it starts once all have come. Only a new room does: later it would surprise."""
        table = state.table
        return table.starts_itself and now.wall - table.created_at < durations.SELF_START

    def restart_turn_clock(self, draft: Draft) -> None:  # noqa: B027
        """The turn has passed, or the game has been paused or resumed, or has ended."""

    def request_life(self, state: TableState) -> timedelta:
        return durations.REQUEST_LIFE

    def require_may_drop(self, seat: Seat) -> None:  # noqa: B027
        """Raise a refusal if the host may not put this seat out of the game."""

    def is_rated(self, state: TableState) -> bool:
        """Asked once, at the start."""
        return False

    def dice(self, state: TableState) -> DiceSource:
        return FairDice(bytes.fromhex(state.table.secret), state.table.seeds)

    @abstractmethod
    def countdown(self, state: TableState) -> Due | None:
        """The clock that is running against the person to move, if one is."""

    @abstractmethod
    def nudge_from(self, state: TableState) -> datetime | None:
        """When the mover may be nudged, if they may."""

    @abstractmethod
    def due_while_waiting(self, state: TableState, now: Now) -> Iterator[Due]:
        """How the game starts, and when the waiting room closes."""

    @abstractmethod
    def due_while_playing(self, state: TableState) -> Iterator[Due]:
        """Clocks, bots' moves, and when the game is given up."""

    def next_due(self, state: TableState, now: Now) -> Due | None:
        if state.table.is_over:
            return None
        waiting = state.table.status == Status.WAITING
        dues = self.due_while_waiting(state, now) if waiting else self.due_while_playing(state)
        return min(dues, key=lambda due: due.at, default=None)
