"""What a player's costly decisions have in common."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from games.engine import Bank, Move, Roll, Turn
from games.strategy.reviewing.verdicts import Unit, mark_for

Fault = Literal[
    "banked_too_soon",
    "rolled_too_long",
    "kept_too_many",
    "kept_too_few",
    "kept_wrong_dice",
    "took_offer",
    "refused_offer",
]
# A fault in its plainest form, which is named only if it was like that every time.
Plainly = Literal["banked_with_many_dice", "rolled_with_few_dice"]

_MANY_DICE = 4
_FEW_DICE = 2


class Choice(NamedTuple):
    """A decision, as much of it as a stored review keeps."""

    n: int
    turn: Turn
    played: Move
    best: Move
    cost: float


class Habit(NamedTuple):
    name: Fault | Plainly
    # Costliest first.
    choices: tuple[Choice, ...]

    @property
    def cost(self) -> float:
        return sum(choice.cost for choice in self.choices)


def fault_in(choice: Choice) -> Fault:
    """Banking or rolling on comes first: which dice to keep mostly follows from it."""
    played, best = choice.played, choice.best
    if choice.turn.offer:
        return "took_offer" if isinstance(played, Roll) and played.piggyback else "refused_offer"
    if type(played) is not type(best):
        return "banked_too_soon" if isinstance(played, Bank) else "rolled_too_long"
    if len(played.keep) == len(best.keep):
        return "kept_wrong_dice"
    return "kept_too_many" if len(played.keep) > len(best.keep) else "kept_too_few"


def costliest_habit(choices: Iterable[Choice], unit: Unit) -> Habit | None:
    """None unless one adds up to as much as an inaccuracy."""
    by_fault: dict[Fault, list[Choice]] = defaultdict(list)
    for choice in sorted(choices, key=lambda choice: -choice.cost):
        if unit.is_costly(choice.cost):
            by_fault[fault_in(choice)].append(choice)
    habits = (Habit(_name(fault, made), tuple(made)) for fault, made in by_fault.items())
    worst = max(habits, key=lambda habit: habit.cost, default=None)
    return worst if worst and mark_for(worst.cost, unit) else None


def _name(fault: Fault, choices: list[Choice]) -> Fault | Plainly:
    dice_left = [choice.turn.dice_after(choice.played.keep) for choice in choices]
    if fault == "banked_too_soon" and min(dice_left) >= _MANY_DICE:
        return "banked_with_many_dice"
    if fault == "rolled_too_long" and max(dice_left) <= _FEW_DICE:
        return "rolled_with_few_dice"
    return fault
