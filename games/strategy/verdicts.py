"""How a review puts its numbers into words."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Literal

Mark = Literal["inaccuracy", "mistake", "blunder"]

# The least chance given up that earns each mark, worst first.
MARKS: Mapping[Mark, float] = {"blunder": 0.06, "mistake": 0.03, "inaccuracy": 0.01}
# Players whose errors differ by less than this played equally well.
_EVEN = 0.01


def mark_for(cost: float) -> Mark | None:
    return next((mark for mark, least in MARKS.items() if cost >= least), None)


def sum_up(luck: float, errors: float, rivals_errors: Sequence[float], exact: bool) -> str:
    """One sentence for a player. Without rivals to compare with, it speaks only of the dice."""
    points = round(abs(luck) * 100)
    amount = f"{'' if exact else 'about '}{points} point{'' if points == 1 else 's'} of win chance"
    dice = f"{'gave' if luck > 0 else 'cost'} you {amount}" if points else "took no side"
    if not rivals_errors:
        return f"The dice {dice}."
    return f"{_play(errors, rivals_errors)}, and the dice {dice}."


def _play(errors: float, rivals_errors: Sequence[float]) -> str:
    edge = fmean(rivals_errors) - errors
    if abs(edge) < _EVEN:
        others = "your opponent" if len(rivals_errors) == 1 else "the table's average"
        return f"You played as well as {others}"
    if len(rivals_errors) == 1:
        return "You played better" if edge > 0 else "Your opponent played better"
    if errors < min(rivals_errors):
        return "You played best"
    return f"You played {'better' if edge > 0 else 'worse'} than the table's average"
