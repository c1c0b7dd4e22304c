"""The state of a game, and what can be read from it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.engine.dice import DICE_IN_HAND, Dice
from games.engine.rules import POINT_STEP, Rules
from games.engine.scoring import Keep, legal_keeps

MIN_SEATS = 2
MAX_SEATS = 8


def fewest_seats(rules: Rules) -> int:
    """Only a game with a fixed number of rounds can be played alone."""
    return 1 if rules.ending == "rounds" else MIN_SEATS


@dataclass(frozen=True, slots=True)
class Standing:
    """One seat's progress."""

    score: int = 0
    on_board: bool = False
    turns: int = 0
    farkels_running: int = 0
    # How many turns the table had played when the score last changed, to break ties.
    scored_at: int = 0


class Offer(NamedTuple):
    """Under `piggyback`: the points just banked, and how many dice were left."""

    points: int
    dice: int


@dataclass(frozen=True, slots=True)
class Turn:
    """`dice` is the roll awaiting a choice, empty before the first; `tray` the earlier keeps."""

    seat: int
    dice: Dice = ()
    tray: tuple[Keep, ...] = ()
    # The rules' `dice_count`.
    hand: int = DICE_IN_HAND
    # Only before the first roll. Once it is taken, its points are `carried`.
    offer: Offer | None = None
    carried: int = 0

    @property
    def points(self) -> int:
        return self.carried + sum(keep.points for keep in self.tray)

    @property
    def rolls(self) -> int:
        return len(self.tray) + bool(self.dice)

    def dice_after(self, keep: Dice) -> int:
        """How many dice the next roll has: a full hand again once every die has been kept."""
        return len(self.dice) - len(keep) or self.hand


class BankFloor(NamedTuple):
    """The least total that the mover may bank, and the rule that says so."""

    points: int
    reason: Literal["opening", "min_bank", "beat_leader", "exact"]


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    standings: tuple[Standing, ...]
    first: int
    # None once the game is over.
    turn: Turn | None
    # In the order in which they resigned.
    resigned: tuple[int, ...] = ()
    # Once the target is banked: the seats that have yet to finish their last turn.
    last_round: tuple[int, ...] | None = None
    winner: int | None = None
    # How often the dice have gone round. Counted only where the ending is `rounds`.
    rounds_played: int = 0

    def seats_from(self, seat: int) -> list[int]:
        """The seats still playing, once round the table, beginning at `seat`."""
        size = len(self.standings)
        round_the_table = ((seat + step) % size for step in range(size))
        return [s for s in round_the_table if s not in self.resigned]

    def later_in_round(self, seat: int) -> list[int]:
        """The seats that play after this one and before the dice pass the seat that began."""
        size = len(self.standings)
        place = (seat - self.first) % size
        return [s for s in self.seats_from(seat) if (s - self.first) % size > place]

    @property
    def is_in_last_round(self) -> bool:
        if self.rules.ending == "rounds":
            return self.rounds_played + 1 >= self.rules.rounds
        return self.last_round is not None

    @property
    def takes_latecomers(self) -> bool:
        """Whether a new seat would still have a turn of its own."""
        if self.rules.ending == "rounds" and self.turn and self.turn.seat >= self.first:
            return True
        return not self.is_in_last_round

    @property
    def to_beat(self) -> int | None:
        """The leader's score, in the last round of a game that is not played alone."""
        if not self.is_in_last_round or len(self.standings) == 1:
            return None
        return max(self.standings[seat].score for seat in self.seats_from(0))

    def ceiling(self, seat: int) -> int | None:
        """Under `exact`: the total that wins, and that the seat's turn may not pass."""
        exact = self.rules.ending == "exact"
        return self.rules.target - self.standings[seat].score if exact else None

    def keeps(self) -> tuple[Keep, ...]:
        """What the mover may keep from the roll on the table, the most points first."""
        if (turn := self.turn) is None:
            return ()
        keeps = legal_keeps(self.rules, turn.dice)
        if (ceiling := self.ceiling(turn.seat)) is None:
            return keeps
        return tuple(keep for keep in keeps if turn.points + keep.points <= ceiling)

    def overshoots(self) -> tuple[Keep, ...]:
        """Under `exact`: what scores in the roll on the table, but would pass the target."""
        if (turn := self.turn) is None or (ceiling := self.ceiling(turn.seat)) is None:
            return ()
        keeps = legal_keeps(self.rules, turn.dice)
        return tuple(keep for keep in keeps if turn.points + keep.points > ceiling)

    def bank_floor(self, seat: int) -> BankFloor:
        standing = self.standings[seat]
        floors = [BankFloor(self.rules.min_bank, "min_bank")]
        if not standing.on_board:
            floors.append(BankFloor(self.rules.opening, "opening"))
        if self.rules.ending == "beat_leader" and (to_beat := self.to_beat) is not None:
            floors.append(BankFloor(to_beat - standing.score + POINT_STEP, "beat_leader"))
        floor, ceiling = max(floors), self.ceiling(seat)
        return BankFloor(ceiling, "exact") if ceiling and ceiling < floor.points else floor

    def must_roll_on(self, keep: Keep) -> bool:
        """Whether `keep` makes hot dice that the mover may not bank."""
        turn = self.turn
        if turn is None or not self.rules.must_roll_hot_dice or len(keep.dice) < len(turn.dice):
            return False
        return turn.points + keep.points != self.ceiling(turn.seat)

    def can_bank(self, keep: Keep) -> bool:
        """Whether the mover may bank after adding `keep` to the turn."""
        if (turn := self.turn) is None or self.must_roll_on(keep):
            return False
        total = turn.points + keep.points
        return self.bank_floor(turn.seat).points <= total <= (self.ceiling(turn.seat) or total)

    def ranking(self) -> list[int]:
        """The seats from first place to last."""
        stayed = sorted(
            self.seats_from(self.first),
            key=lambda seat: (-self.standings[seat].score, self.standings[seat].scored_at),
        )
        return [*stayed, *reversed(self.resigned)]

    def place_of(self, seat: int) -> int:
        """In the `ranking`, from 1."""
        return self.ranking().index(seat) + 1
