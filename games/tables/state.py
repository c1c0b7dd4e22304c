"""A table with all the rows that belong to it, as of one version."""

from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from farkelsite.accounts.models import Player
from games.engine import MIN_SEATS, Game, NotSeated, Rules, WrongStatus
from games.engine.storage import game_from_json
from games.models import Bar, Device, HeldSeat, Member, Seat, SeatRequest, Status, Table, Tally
from games.protocol.refusals import Barred, NoSuchPlayer, NotHost, PrivateOnly, Why
from games.tables.kinds.base import KINDS, Kind

ROW_LISTS = ("seats", "members", "devices", "bars", "held", "tally", "requests")


@dataclass(eq=False)
class TableState:
    """Never altered, so threads can share one. A command edits a `Draft` of it.

    Its rows name each other by id alone: following a relation would read the database.
    """

    table: Table
    seats: list[Seat] = field(default_factory=list)
    # The rest are empty unless the table has a group. These two are the whole group's.
    members: list[Member] = field(default_factory=list)
    devices: list[Device] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    held: list[HeldSeat] = field(default_factory=list)
    tally: list[Tally] = field(default_factory=list)
    requests: list[SeatRequest] = field(default_factory=list)
    # False for a table that is still to be opened.
    saved: bool = True

    @property
    def kind(self) -> Kind:
        return KINDS[self.table.kind]

    @cached_property
    def rules(self) -> Rules:
        return Rules(**self.table.rules)

    @cached_property
    def game(self) -> Game | None:
        return self.table.game and game_from_json(self.rules, self.table.game)

    @property
    def fewest_seats(self) -> int:
        """Only a table that was set up for one starts with one."""
        return min(MIN_SEATS, self.table.max_seats)

    @property
    def mover(self) -> Seat | None:
        return self.seats[self.game.turn.seat] if self.game and self.game.turn else None

    @property
    def turn_id(self) -> tuple[int, int] | None:
        """The mover's seat and how many turns it has had, which no other turn of the game has."""
        if not (game := self.game) or not game.turn:
            return None
        return game.turn.seat, game.standings[game.turn.seat].turns

    @property
    def people(self) -> list[Seat]:
        """The seats of people who have not resigned."""
        resigned = self.game.resigned if self.game else ()
        return [seat for seat in self.seats if not seat.bot and seat.number not in resigned]

    @property
    def next_person(self) -> Seat | None:
        """The next person to move.

        Only they may hurry the bots before them, so that nobody can start another's clock.
        """
        game = self.game
        order = game.seats_from(game.turn.seat) if game and game.turn else []
        return next((self.seats[n] for n in order if not self.seats[n].bot), None)

    @property
    def stand_in_to_move(self) -> bool:
        return self.table.stand_in or bool(self.mover and self.mover.away_since)

    @property
    def waits_for_people(self) -> bool:
        """With every person away, nobody would see the bots and stand-ins play."""
        return not self.table.stand_in and all(seat.away_since for seat in self.people)

    @property
    def waits_for_host(self) -> bool:
        """For the start, or the end of a pause. Meanwhile `nudged_at` is a nudge to the host."""
        table = self.table
        waits = table.paused or table.status == Status.WAITING
        return waits and table.host_id is not None and self.kind.played_together

    @property
    def barred(self) -> list[UUID]:
        """The devices of barred members, but for those that are someone else's place now."""
        members = [bar.member_id for bar in self.bars]
        if not members:
            return []
        places: list[Seat | HeldSeat] = [*self.seats, *self.held]
        others = {
            p.player_id for p in places if not p.local and p.member_id not in (None, *members)
        }
        theirs = (d for member in members for d in self.devices if d.member_id == member)
        ids = (d.player_id for d in theirs if d.role != Device.Role.EXTRA)
        return [player for player in dict.fromkeys(ids) if player not in others]

    @property
    def awaited(self) -> list[HeldSeat]:
        """The held seats whose people have neither come nor declined, while there is room."""
        if len(self.seats) >= self.table.max_seats:
            return []
        return [held for held in self._held_and_empty if not held.declined]

    @property
    def declined(self) -> list[HeldSeat]:
        return [held for held in self._held_and_empty if held.declined]

    @property
    def _held_and_empty(self) -> list[HeldSeat]:
        here = {seat.member_id for seat in self.seats} | {seat.player_id for seat in self.seats}
        return [held for held in self.held if not here & {held.member_id, held.player_id}]

    def member(self, member_id: UUID | None) -> Member:
        return next(member for member in self.members if member.pk == member_id)

    def seats_of(self, player: Player | None) -> list[Seat]:
        return [seat for seat in self.seats if player and seat.player_id == player.pk]

    def seat_of(self, player: Player | None) -> Seat | None:
        """The player's seat. Of several: the one to move, or else their own if it is playing."""
        held = self.seats_of(player)
        if len(held) > 1:
            held.sort(key=lambda s: (s is not self.mover, s not in self.people, s.local))
        return next(iter(held), None)

    def require_seat(self, player: Player | None) -> Seat:
        seat = self.seat_of(player)
        if seat is None:
            raise NotSeated
        return seat

    def require_seat_id(self, seat_id: int, *, in_game: bool = False) -> Seat:
        """By id, since numbers shift as people come and go. `in_game` rules out the resigned."""
        seat = next((seat for seat in self.seats if seat.pk == seat_id), None)
        if seat is None or (in_game and self.game and seat.number in self.game.resigned):
            raise NoSuchPlayer
        return seat

    def require_not_barred(self, player: Player) -> None:
        if player.pk in self.barred:
            raise Barred

    def require_private(self) -> None:
        if self.table.public:
            raise PrivateOnly

    def require_status(self, *allowed: Status) -> None:
        if self.table.status not in allowed:
            raise WrongStatus(Why[self.table.status])

    def require_game(self) -> Game:
        self.require_status(Status.PLAYING)
        assert self.game is not None
        return self.game

    def require_host(self, player: Player | None) -> None:
        if player is None or self.table.host_id != player.pk:
            raise NotHost
