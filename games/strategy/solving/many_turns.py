"""What `turn.py` does, for the solver: hundreds of cases at once, each only as deep as it needs."""

from itertools import groupby

import numpy as np

from games.engine import Rules
from games.strategy.rolls import Floats, Ints, roll_classes
from games.strategy.solving.merges import LANES, merges_of
from games.strategy.turn import in_doubt, unrolled


class Turns:
    """`bank` and `farkel` are as for `solve_turn`. `worth` is each turn's at its start."""

    def __init__(self, rules: Rules, bank: Floats, farkel: Floats) -> None:
        self._rolls, self._merges = roll_classes(rules), merges_of(rules)
        self._bank = bank
        depths = self._depths(bank, farkel)
        order = np.argsort(-depths)
        bank, farkel = bank.take(order, axis=2), farkel[order]
        self._held = unrolled(self._rolls, bank, farkel)
        self._roll_back(self._held, bank, farkel, depths[order])
        # Where each case is in `_held`.
        self._places = np.argsort(order)
        self.worth: Floats = self._held[0, -1, self._places]

    def worth_with(self, cases: Ints, farkel: Floats, heads: Ints) -> Floats:
        """Of some cases, with a new `farkel` that matters only at the totals below `heads`."""
        whole = self._depths(self._bank.take(cases, axis=2), farkel)
        depths = np.minimum(whole, heads)
        order = np.argsort(-depths)
        cases, farkel, resumed = cases[order], farkel[order], (heads < whole)[order]
        in_view = depths.max() + self._rolls.richest_keep
        bank = self._bank[:in_view].take(cases, axis=2)
        held = self._held[:in_view].take(self._places[cases], axis=2)
        # Where the change matters all the way, nothing of the first result stands.
        afresh = np.flatnonzero(~resumed)
        held[..., afresh] = unrolled(self._rolls, bank[..., afresh], farkel[afresh])
        self._roll_back(held, bank, farkel, depths[order])
        worth: Floats = held[0, -1, np.argsort(order)]
        return worth

    def _depths(self, bank: Floats, farkel: Floats) -> Ints:
        doubtful = in_doubt(self._rolls, bank, farkel)
        depths: Ints = (doubtful * np.arange(len(doubtful))[:, None]).max(axis=0) + 1
        return depths

    def _roll_back(self, held: Floats, bank: Floats, farkel: Floats, depths: Ints) -> None:
        """Fill in `held` below `depths`. The deepest cases come first."""
        rolls = self._rolls
        grid, lost = held.reshape(-1, len(farkel)), np.outer(rolls.farkel, farkel)
        cases_at = _cases_by_total(depths)
        for cases, totals in groupby(reversed(range(len(cases_at))), lambda total: cases_at[total]):
            scoring = self._merges.scorer(cases)
            some_lost = lost[:, :cases].copy()
            for total in totals:
                rolling = scoring(grid[total * rolls.hand :, :cases]) + some_lost
                np.maximum(rolling, bank[total, :, :cases], out=held[total, :, :cases])


def _cases_by_total(depths: Ints) -> list[int]:
    """How many cases to follow at each total. They join in a vector's worth at a time."""
    deeper = np.searchsorted(-depths, -np.arange(depths[0]))
    cases: list[int] = np.minimum(deeper + -deeper % LANES, len(depths)).tolist()
    return cases
