"""One turn played for the most points. `farkel` is what a farkel is worth: 0, or less."""

import numpy as np

from games.engine import Rules
from games.strategy.caches import per_rule_set, per_turn
from games.strategy.reach import reach_of
from games.strategy.rolls import Floats, Ints, roll_classes
from games.strategy.turn import allowed, endings, solve_turn, totals_in_view, worth_of_rolling

# Leaving out turns as rare as this moves the mean by under a tenth of a point.
_RARE = 1e-5
# A turn is planned afresh each time it grows by this many steps, so it never nears the horizon.
_STRETCH = 200


def from_the_start(rules: Rules, least_bank: Ints | int, farkel: Floats) -> Floats:
    """[case]: the steps that a whole turn is worth."""
    rolls = roll_classes(rules)
    held = solve_turn(rolls, _banks(rules, least_bank, 0), farkel)
    worth: Floats = worth_of_rolling(rolls, held, farkel, 0)[-1]
    return worth


@per_turn
def rolling(rules: Rules, least_bank: int, farkel: float, total: int) -> Floats:
    """[dice - 1]: the steps that a turn is worth, if it rolls on from `total`."""
    start = total - total % _STRETCH
    held = _held(rules, least_bank, farkel, start)
    return worth_of_rolling(roll_classes(rules), held, np.array([farkel]), total - start)[:, 0]


@per_rule_set
def turn_scores(rules: Rules, least_bank: int) -> Floats:
    """The chance that such a turn scores each number of steps; 0 is a farkel."""
    bank, held = _banks(rules, least_bank, 0), _held(rules, least_bank, 0.0, 0)
    return endings(roll_classes(rules), bank[..., 0], held[..., 0])


def mean_steps(scores: Floats) -> float:
    return float(scores @ np.arange(len(scores)))


@per_rule_set
def _held(rules: Rules, least_bank: int, farkel: float, start: int) -> Floats:
    return solve_turn(roll_classes(rules), _banks(rules, least_bank, start), np.array([farkel]))


def _banks(rules: Rules, least_bank: Ints | int, start: int) -> Floats:
    rolls = roll_classes(rules)
    totals = start + np.arange(totals_in_view(rolls, reach_of(rules).horizon(_RARE) + _STRETCH))
    return allowed(rolls, totals[:, None].astype(np.float64), totals, least_bank)
