"""Two-player Farkel, solved for the chance of winning.

A table holds, at [a, b], the chance that a player on `a` steps who is about to start a turn
beats one on `b`. A score of 0 is not yet on the board.
"""

from collections.abc import Callable

import numpy as np

from games.engine import Rules
from games.strategy.reach import NEGLIGIBLE, reach_of
from games.strategy.rolls import Floats, Ints, roll_classes, steps
from games.strategy.solving.many_turns import Turns
from games.strategy.turn import allowed, solve_turn, totals_in_view, worth_of_rolling

# What a position's value may miss by, given those after it.
_TOLERANCE = 1e-8
# How far out a slope is taken to be: one carried over from higher scores, and a secant at best.
_FIRST_DOUBT, _LEAST_DOUBT = 0.5, 0.1
_MOST_STEPS = 200
# Positions are solved so many at a time, which bounds the memory that a high target takes.
_BATCH = 200
# Differences of order 0, 1 and 2. Taken along both scores, the last is next to nothing.
_DIFFERENCES = np.array([[1, 0, 0], [1, -1, 0], [1, -2, 1]])


class Unsolvable(ValueError):
    """There can be no table for these rules."""


def is_solvable(rules: Rules) -> bool:
    """Whether two-player play under `rules` can be put in a table."""
    return _obstacle(rules) is None


def _obstacle(rules: Rules) -> str | None:
    if rules.farkel_penalty:
        return "a farkel penalty"
    if rules.piggyback:
        return "piggyback"
    if rules.ending in ("equal_turns", "exact", "rounds"):
        return f"the ending {rules.ending}"
    return None


def solve(rules: Rules, progress: Callable[[int], object] = lambda _: None) -> Floats:
    """The table for `rules`. `progress` is told how many more positions have been settled."""
    if obstacle := _obstacle(rules):
        raise Unsolvable(f"Rules with {obstacle} can't be solved; they use the estimate.")
    size = steps(rules.target)
    table = np.full((size, size), 0.5)
    # How much of a change in the worth of a farkel reaches the turn's start: its chance.
    slopes = np.full(size, 0.3)
    for both in reversed(range(2 * size - 1)):
        mine = np.arange(max(0, both - size + 1), min(both, size - 1) + 1)
        # By the size of the lead, so that each position is with its mirror.
        batches = abs(2 * mine - both) // _BATCH
        for batch in np.unique(batches):
            some = mine[batches == batch]
            slopes[some] = _settle(rules, table, some, both - some, slopes[some])
        progress(len(mine))
    return table


def positions_in(rules: Rules) -> int:
    return steps(rules.target) ** 2


def worth_of_banks(rules: Rules, table: Floats, mine: Ints, theirs: Ints, totals: Ints) -> Floats:
    """[total, case]: the mover's chance after banking, were the bank allowed."""
    size = len(table)
    banked = mine + totals[:, None]
    overtaken = 0 if rules.ending == "sudden" else reach_of(rules).chance(banked - theirs + 1)
    return 1 - np.where(banked < size, table[theirs, np.minimum(banked, size - 1)], overtaken)


def one_turn_ahead(rules: Rules, table: Floats, mine: Ints, theirs: Ints) -> Floats:
    """What the table should say of these positions, by its values for those after them."""
    rolls, farkel = roll_classes(rules), 1 - table[theirs, mine]
    held = solve_turn(rolls, _banks_in_view(rules, table, mine, theirs), farkel)
    chances: Floats = worth_of_rolling(rolls, held, farkel, 0)[-1]
    return chances


def _banks_in_view(rules: Rules, table: Floats, mine: Ints, theirs: Ints) -> Floats:
    """As far as matters: the chance of getting there, times what is left to gain."""
    rolls, reach = roll_classes(rules), reach_of(rules)
    least = np.maximum(np.where(mine, 0, steps(rules.opening)), reach.least_bank)
    totals = np.arange(totals_in_view(rolls, max(reach.horizon(), least.max())))
    worth = worth_of_banks(rules, table, mine, theirs, totals)
    matters = reach.chance(totals) * (1 - worth.min(axis=1)) > NEGLIGIBLE / 10
    horizon = int(np.flatnonzero(matters[: reach.horizon()]).max(initial=0)) + 1
    in_view = totals_in_view(rolls, max(horizon, least.max()))
    return allowed(rolls, worth[:in_view], totals[:in_view], least)


def _settle(rules: Rules, table: Floats, mine: Ints, theirs: Ints, slopes: Floats) -> Floats:
    """Fill in positions with one sum of scores, and return their slopes.

    A bank leads to a higher sum, which is settled, and a farkel to the mirror position, which
    is here in reverse order. That leaves two equations a pair, solved by Newton's method with
    secant slopes. Its last step is taken on trust, once the doubt in the slope cannot matter.
    """
    guess = farkel = 1 - _first_guess(table, mine, theirs)[::-1]
    turns = Turns(rules, _banks_in_view(rules, table, mine, theirs), farkel)
    chance = turns.worth.copy()
    doubt = np.full(len(mine), _FIRST_DOUBT)
    for _ in range(_MOST_STEPS):
        miss = 1 - chance[::-1] - farkel
        step = (miss - (slopes * miss)[::-1]) / (1 - slopes * slopes[::-1])
        error = abs(step) * doubt
        unsettled = np.maximum(error, error[::-1]) > _TOLERANCE
        if not unsettled.any():
            table[mine, theirs] = np.clip(chance + slopes * step, 0, 1)
            return slopes
        moved = np.where(unsettled, np.clip(farkel + step, 0, 1), farkel)
        at = np.flatnonzero(moved != farkel)
        if not at.size:
            break
        better = turns.worth_with(at, moved[at], _heads(rules, abs(moved - guess)[at]))
        secants = np.clip((better - chance[at]) / (moved - farkel)[at], 0, 0.999)
        # Over a shorter step, a secant would be mostly noise.
        secants = np.where(abs(moved - farkel)[at] > _TOLERANCE, secants, slopes[at])
        doubt[at], slopes[at] = np.maximum(abs(secants - slopes[at]), _LEAST_DOUBT), secants
        farkel, chance[at] = moved, better
    raise Unsolvable("The equations for these rules did not settle.")


def _heads(rules: Rules, changes: Floats) -> Ints:
    """The totals that a turn passes too seldom for such changes in a farkel's worth to matter."""
    # Even the least change is followed some way, or its secant would be flat.
    seldom = _TOLERANCE / np.maximum(changes, 10 * _TOLERANCE)
    return np.searchsorted(-reach_of(rules).at_best, -seldom)


def _first_guess(table: Floats, mine: Ints, theirs: Ints) -> Floats:
    """Carry on the surface through the eight settled neighbours, or by an edge through fewer."""
    last, near = len(table) - 1, np.arange(3)[:, None]
    rows, columns = (np.minimum(scores + near, last) for scores in (mine, theirs))
    down, across = (_DIFFERENCES[np.minimum(last - scores, 2)].T for scores in (mine, theirs))
    difference = (down[:, None] * across * table[rows[:, None], columns]).sum(axis=(0, 1))
    # The value that would make that difference 0.
    guess: Floats = np.clip(table[mine, theirs] - difference, 0, 1)
    return guess
