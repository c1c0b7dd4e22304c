"""The state of a game, and what can be read from it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.engine.dice import DICE_IN_HAND, Dice
from games.engine.rules import POINT_STEP, Rules
from games.engine.scoring import Keep

MIN_SEATS = 2
MAX_SEATS = 8


@dataclass(frozen=True, slots=True)
class Standing:
    """One seat's progress."""

    score: int = 0
    on_board: bool = False
    turns: int = 0
    farkels_running: int = 0
    # How many turns the table had played when the score last changed, to break ties.
    scored_at: int = 0


@dataclass(frozen=True, slots=True)
class Turn:
    """`dice` is the roll awaiting a choice, empty before the first; `tray` the earlier keeps."""

    seat: int
    dice: Dice = ()
    tray: tuple[Keep, ...] = ()

    @property
    def points(self) -> int:
        return sum(keep.points for keep in self.tray)

    @property
    def rolls(self) -> int:
        return len(self.tray) + bool(self.dice)

    def dice_after(self, keep: Dice) -> int:
        """How many dice the next roll has: all six again once every die has been kept."""
        return len(self.dice) - len(keep) or DICE_IN_HAND


class BankFloor(NamedTuple):
    """The least total that the mover may bank, and the rule that says so."""

    points: int
    reason: Literal["opening", "min_bank", "beat_leader"]


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    standings: tuple[Standing, ...]
    first: int
    # None once the game is over.
    turn: Turn | None
    # In the order in which they resigned.
    resigned: tuple[int, ...] = ()
    # The seats that have yet to finish their last turn; None until the last round.
    last_round: tuple[int, ...] | None = None
    winner: int | None = None

    def seats_from(self, seat: int) -> list[int]:
        """The seats still playing, once round the table, beginning at `seat`."""
        size = len(self.standings)
        round_the_table = ((seat + step) % size for step in range(size))
        return [s for s in round_the_table if s not in self.resigned]

    @property
    def to_beat(self) -> int | None:
        """The leader's score, in the last round."""
        if self.last_round is None:
            return None
        return max(self.standings[seat].score for seat in self.seats_from(0))

    def bank_floor(self, seat: int) -> BankFloor:
        standing = self.standings[seat]
        floors = [BankFloor(self.rules.min_bank, "min_bank")]
        if not standing.on_board:
            floors.append(BankFloor(self.rules.opening, "opening"))
        if self.rules.ending == "beat_leader" and (to_beat := self.to_beat) is not None:
            floors.append(BankFloor(to_beat - standing.score + POINT_STEP, "beat_leader"))
        return max(floors)

    def can_bank(self, keep: Keep) -> bool:
        """Whether the mover may bank after adding `keep` to the turn."""
        turn = self.turn
        return turn is not None and turn.points + keep.points >= self.bank_floor(turn.seat).points

    def ranking(self) -> list[int]:
        """The seats from first place to last."""
        stayed = sorted(
            self.seats_from(self.first),
            key=lambda seat: (-self.standings[seat].score, self.standings[seat].scored_at),
        )
        return [*stayed, *reversed(self.resigned)]
