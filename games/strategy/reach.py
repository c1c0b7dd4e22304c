"""The chance of making at least so much in one turn, which is all that a last turn is for."""

from dataclasses import dataclass

import numpy as np

from games.engine import Rules
from games.strategy.caches import per_rule_set
from games.strategy.rolls import Floats, Ints, roll_classes, steps
from games.strategy.turn import allowed, endings, solve_turn, totals_in_view

# What is less likely than this has no bearing on a chance that is called exact.
NEGLIGIBLE = 1e-8
# Enough for the presets. Richer rules need up to six times as many steps.
_FIRST_HORIZON = 700
# The margin by which a goal is passed hardly depends on the goal, so one stands for all.
_TYPICAL_GOAL = steps(1000)
_MARGINS = 8


@dataclass(frozen=True, slots=True, eq=False)
class Reach:
    # [steps needed, dice - 1]. It ends with a 0, once the chance is negligible.
    by_dice: Floats
    # [steps needed], with the dice that suit best.
    at_best: Floats
    least_bank: int
    # Equally likely margins by which a turn that makes its goal passes it.
    margins: Ints

    def chance(self, needed: Ints) -> Floats:
        """From the start of a turn."""
        banked = np.maximum(needed, self.least_bank)
        return np.where(needed > 0, self.by_dice[:, -1].take(banked, mode="clip"), 1)

    def rolling(self, needed: Ints | int) -> Floats:
        """[..., dice - 1]: for a player who is about to roll, and so must score something."""
        return self.by_dice.take(np.maximum(needed, 1), axis=0, mode="clip")

    def horizon(self, chance: float = NEGLIGIBLE) -> int:
        """The steps that a turn has no more than `chance` of growing by, however it is played."""
        return int(np.count_nonzero(self.at_best > chance))


@per_rule_set
def reach_of(rules: Rules) -> Reach:
    rolls, goal = roll_classes(rules), _FIRST_HORIZON
    while True:
        totals = np.arange(totals_in_view(rolls, goal + 1))
        bank = allowed(rolls, np.ones((len(totals), 1)), totals, goal)
        held = solve_turn(rolls, bank, np.zeros(1))[..., 0]
        if (unseen := held[0].max()) <= NEGLIGIBLE:
            break
        # The chance falls about geometrically, which says how much further to look.
        goal = int(goal * 1.25 * np.log(NEGLIGIBLE) / np.log(unseen))
    near = goal - _TYPICAL_GOAL
    passed_by = endings(rolls, bank[near:, :, 0], held[near:])[_TYPICAL_GOAL:].cumsum()
    by_dice = np.vstack([held[goal::-1], np.zeros(rolls.hand)])
    return Reach(
        by_dice=by_dice,
        at_best=by_dice.max(axis=1),
        least_bank=steps(rules.min_bank),
        margins=np.searchsorted(passed_by / passed_by[-1], (np.arange(_MARGINS) + 0.5) / _MARGINS),
    )
