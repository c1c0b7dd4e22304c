"""The best way to play one turn, given what each way of ending it is worth.

Worth can be anything: points, or the chance of winning. Arrays have a last axis of cases,
so that many turns are solved in one pass.
"""

import numpy as np
from numpy.typing import NDArray

from games.strategy.rolls import Floats, Ints, RollClasses

# The worth of a bank that the rules refuse.
REFUSED = -np.inf
# A smaller gain is not worth looking further ahead for.
_NEGLIGIBLE = 1e-7
# With more cases than this, copying costs more than NumPy's calls do.
_FEW_CASES = 16


def totals_in_view(rolls: RollClasses, horizon: int) -> int:
    """How many totals `solve_turn` must know the worth of, to look `horizon` steps ahead."""
    return horizon + rolls.richest_keep


def allowed(
    rolls: RollClasses,
    worth: Floats,
    totals: Ints,
    least: Ints | int,
    ceiling: Ints | int | None = None,
) -> Floats:
    """[total, dice left - 1, case]: the `worth` of each bank, unless the rules refuse it.

    `worth` may lack the dice, which then have one place, unless hot dice must be rolled.
    """
    total = totals[:, None, None]
    may = total >= np.maximum(least, 1)
    if rolls.must_roll_hot:
        may = may & (np.arange(1, rolls.hand + 1) < rolls.hand)[:, None]
    if ceiling is not None:
        may = (may & (total < ceiling)) | (total == ceiling)
    return np.where(may, worth if worth.ndim == 3 else worth[:, None], REFUSED)


def solve_turn(rolls: RollClasses, bank: Floats, farkel: Floats) -> Floats:
    """The worth of holding each total with each number of dice left, to bank or to roll on.

    `bank` is from `allowed` and `farkel` is [case]. The result is [total, dice - 1, case].
    A total past a ceiling is worth a farkel, which no legal keep is worse than.
    """
    depth = int(np.flatnonzero(in_doubt(rolls, bank, farkel).any(axis=1)).max(initial=-1)) + 1
    held = unrolled(rolls, bank, farkel)
    grid, lost = held.reshape(-1, len(farkel)), rolls.farkel[:, None] * farkel
    for total in reversed(range(depth)):
        np.maximum(_scoring(rolls, grid[total * rolls.hand :]) + lost, bank[total], out=held[total])
    return held


def worth_of_rolling(rolls: RollClasses, held: Floats, farkel: Floats, total: int) -> Floats:
    """[dice - 1, case]: the worth of rolling at `total`, from the result of `solve_turn`."""
    ahead = held[total : total + rolls.richest_keep + 1]
    if len(ahead) <= rolls.richest_keep:
        ahead = held.take(total + np.arange(rolls.richest_keep + 1), axis=0, mode="clip")
    return _scoring(rolls, ahead.reshape(-1, len(farkel))) + rolls.farkel[:, None] * farkel


def endings(rolls: RollClasses, bank: Floats, held: Floats) -> Floats:
    """For one case, the chance that a best-played turn banks each total; 0 is a farkel."""
    worth = held.ravel()
    arriving = np.zeros(held.shape)
    arriving[0, -1] = 1
    classes = np.arange(rolls.choices.shape[1])
    for total in range(len(bank) - rolls.richest_keep):
        rolling = arriving[total] * (held[total] > bank[total])
        if rolling.any():
            arriving[total] -= rolling
            offered = rolls.choices + total * rolls.hand
            taken = offered[worth[offered].argmax(axis=0), classes]
            np.add.at(arriving.ravel(), taken, rolling @ rolls.chances)
    banked: Floats = (arriving * (bank != REFUSED).any(axis=1, keepdims=True)).sum(axis=1)
    banked[0] = 1 - banked.sum()
    return banked


def in_doubt(rolls: RollClasses, bank: Floats, farkel: Floats) -> NDArray[np.bool_]:
    """[total, case]: false where even the safest roll risks more than there is left to gain."""
    risk = rolls.farkel.min()
    at_best = risk * farkel + (1 - risk) * np.maximum(bank.max(axis=(0, 1)), farkel)
    doubtful: NDArray[np.bool_] = bank[: -rolls.richest_keep].min(axis=1) < at_best - _NEGLIGIBLE
    return doubtful


def unrolled(rolls: RollClasses, bank: Floats, farkel: Floats) -> Floats:
    """What `solve_turn` starts from, which is right for the totals past all that are in doubt."""
    held = np.empty((len(bank), rolls.hand, len(farkel)))
    held[:] = np.where(bank == REFUSED, farkel, bank)
    if rolls.must_roll_hot:
        # Past the horizon, hot dice are rolled only until they can be banked.
        hot, banked = held[:, -1], held[:, 0]
        np.maximum(hot, banked + rolls.hot_risk * (farkel - banked), out=hot)
    return held


def _scoring(rolls: RollClasses, grid: Floats) -> Floats:
    """What the rolls that score contribute. `grid` is the worth of each [choice, case]."""
    if grid.shape[1] <= _FEW_CASES:
        best = np.maximum.reduce(grid.take(rolls.choices, axis=0))
    else:
        best = grid.take(rolls.choices[0], axis=0)
        for choices, width in zip(rolls.choices[1:], rolls.widths[1:], strict=True):
            np.maximum(best[:width], grid.take(choices[:width], axis=0), out=best[:width])
    scoring: Floats = rolls.chances.dot(best)
    return scoring
