"""Opening new tables. Nobody can race for one, so it is written in the caller's transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from farkelsite.accounts.models import Player
from farkelsite.accounts.names import key_of
from games.engine import CLASSIC, MAX_SEATS, Rules
from games.runtime.site_clock import Now
from games.strategy.bots.levels import Level
from games.tables import durations
from games.tables.changes import decide
from games.tables.commands.base import Command
from games.tables.draft import Draft
from games.tables.edits import hosting, looks, membership, seating
from games.tables.setup import Setup, blank_table
from games.tables.state import TableState
from games.tables.storage.store import write


@dataclass
class Open(Command):
    players: Sequence[Player]
    bot: Level | None = None
    arrived: bool = True
    invited: Sequence[Player] = ()
    starts_itself: bool = False

    def edit(self, draft: Draft) -> None:
        for player in self.players:
            seating.sit(draft, player).arrived = self.arrived
        if self.bot:
            seating.seat_bot(draft, self.bot)
            membership.admit_seated(draft)
            seating.hold_seats(draft, draft.seats)
        if self.invited:
            seating.invite(draft, self.invited)
        draft.table.starts_itself = self.starts_itself


@dataclass
class OpenPad(Command):
    keeper: Player
    names: Sequence[str]
    # The one with the keeper's name, if they play.
    own: int | None

    def edit(self, draft: Draft) -> None:
        for number, name in enumerate(self.names):
            if number == self.own and not self.keeper.is_guest:
                seat = seating.add_seat(draft, self.keeper.name)
                seat.player_id, seat.kind = self.keeper.pk, self.keeper.kind
            else:
                seating.add_extra_seat(draft, self.keeper, name)
        if self.own is not None:
            looks.dress_as_elsewhere(draft, [(draft.seats[self.own], self.keeper)])
        hosting.make_host(draft, self.keeper.pk)


def open_table(
    host: Player,
    setup: Setup,
    now: Now,
    invited: Sequence[Player] = (),
    *,
    starts_itself: bool = False,
) -> TableState:
    return _open(setup, Open([host], invited=invited, starts_itself=starts_itself), now)


def open_bot_table(player: Player, level: Level, now: Now, rules: Rules = CLASSIC) -> TableState:
    return _open(Setup(rules, coach=True), Open([player], bot=level, starts_itself=True), now)


def open_quick_table(players: Sequence[Player], now: Now) -> TableState:
    setup = Setup(CLASSIC, len(players), True, durations.QUICK_DECISION_SECONDS, kind="quick")
    return _open(setup, Open(players, arrived=False), now)


def open_pad(keeper: Player, names: Sequence[str], rules: Rules, now: Now) -> TableState:
    """A score pad with every seat on the keeper's device.

    If the keeper is a guest, all are extra seats, even one with their name. A seat of their own
    would be renamed if they signed up, and would take the host's powers to whoever claimed it.
    """
    shown = [Player.objects.name_for_guest(name) for name in names]
    is_keeper = [
        key_of(keeper.name) in map(key_of, pair) for pair in zip(names, shown, strict=True)
    ]
    command = OpenPad(keeper, shown, is_keeper.index(True) if any(is_keeper) else None)
    return _open(Setup(rules, MAX_SEATS if len(names) > 1 else 1, kind="pad"), command, now)


def _open(setup: Setup, command: Command, now: Now) -> TableState:
    return open_with(blank_table(setup, now), command, now)


def open_with(blank: TableState, command: Command, now: Now) -> TableState:
    [change] = decide(blank, command, now)
    write([change])
    return change.after.finished()
