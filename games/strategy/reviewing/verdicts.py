"""How a review judges its numbers."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

Mark = Literal["inaccuracy", "mistake", "blunder"]
# The first three are against one opponent, and the rest against a table.
Play = Literal["even", "better", "worse", "best", "above_average", "average", "below_average"]

# The least chance given up that earns each mark, worst first.
MARKS: Mapping[Mark, float] = {"blunder": 0.06, "mistake": 0.03, "inaccuracy": 0.01}
# Players whose errors differ by less than this played equally well.
_EVEN = 0.01
# A move that gives up no more than this share of a win is as good as the best.
HAIR = 0.001


class Unit(NamedTuple):
    """What a review is counted in."""

    name: Literal["chance", "points"]
    # A player is told of hundredths of a win, and of whole points.
    scale: int
    # What counts as a whole win, for the marks.
    win: int
    # A cost that would show as nothing is not worth a player's attention.
    worth_showing: float

    def is_costly(self, cost: float) -> bool:
        return cost > HAIR * self.win


CHANCE = Unit("chance", scale=100, win=1, worth_showing=0.0005)
POINTS = Unit("points", scale=1, win=5000, worth_showing=0.5)


class Verdict(NamedTuple):
    # None without rivals to compare with.
    play: Play | None
    # In hundredths of a win, or in points.
    luck: int


def mark_for(cost: float, unit: Unit = CHANCE) -> Mark | None:
    return next((mark for mark, least in MARKS.items() if cost >= least * unit.win), None)


def verdict_on(
    luck: float, errors: float, rivals_errors: Sequence[float], unit: Unit = CHANCE
) -> Verdict:
    return Verdict(
        _play(errors, rivals_errors) if rivals_errors else None, round(luck * unit.scale)
    )


def luck_share(luck: float, edge: float, other: float) -> float | None:
    """How much of a win came from the dice, as against the winner's `edge` in play, from 0 to 1.

    None if it came mostly from neither, as by a resignation.
    """
    if luck + edge <= max(other, 0):
        return None
    return min(max(luck / (luck + edge), 0.0), 1.0)


def _play(errors: float, rivals_errors: Sequence[float]) -> Play:
    edge = fmean(rivals_errors) - errors
    if abs(edge) < _EVEN:
        return "even" if len(rivals_errors) == 1 else "average"
    if len(rivals_errors) == 1:
        return "better" if edge > 0 else "worse"
    if errors < min(rivals_errors):
        return "best"
    return "above_average" if edge > 0 else "below_average"
