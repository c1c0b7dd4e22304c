"""Everyone's chance of winning at each point of one turn, when the mover plays it to win."""

import numpy as np

from games.strategy.caches import per_turn
from games.strategy.outcomes import outcomes
from games.strategy.position import Position
from games.strategy.reach import reach_of
from games.strategy.rolls import Floats, roll_classes
from games.strategy.solving.store import Solved
from games.strategy.turn import allowed, solve_turn, totals_in_view, worth_of_rolling

# An estimate looks only so many steps past what the turn has, or needs in order to lead: as
# far as it has this chance of getting, within these bounds.
_UNLIKELY = 0.01
_NEAREST, _FARTHEST = 140, 700
# A turn is planned afresh each time it grows by this many steps, so it never nears the horizon.
_STRETCH = 40
# The mover's chance plus this much of another player's leads to the same choices. What it
# adds to the result is therefore that player's chance under the mover's best play.
_TRACE = 1e-9


class Plan:
    """Totals are in steps, from `start` up. Chances are in the order of the position's players.

    Unless it is `for_all`, which takes longer, only the mover's chance before a roll is right.
    """

    def __init__(
        self, position: Position, solved: Solved | None, start: int, for_all: bool = True
    ) -> None:
        self._rolls = roll_classes(position.rules)
        self._start = start
        horizon = (
            reach_of(position.rules).horizon() + _STRETCH
            if solved
            else _estimate_horizon(position, start)
        )
        totals = start + np.arange(totals_in_view(self._rolls, horizon))
        self._bank, self.after_farkel = outcomes(position, solved, totals)
        least, ceiling = position.least_bank, position.ceiling
        bank = allowed(self._rolls, _cases(self._bank, for_all), totals, least, ceiling)
        self._farkel = _cases(self.after_farkel, for_all)
        self._held = solve_turn(self._rolls, bank, self._farkel)

    def after_bank(self, total: int, dice: int) -> Floats:
        chances: Floats = self._bank[total - self._start].take(dice - 1, axis=0, mode="clip")
        return chances

    def before_roll(self, total: int, dice: int) -> Floats:
        ahead = total - self._start
        worth = worth_of_rolling(self._rolls, self._held, self._farkel, ahead)[dice - 1]
        mine = min(max(worth[0], 0), 1)
        if len(worth) == 1:
            return np.array([mine, 1 - mine])
        others = np.maximum(worth[1:] - worth[0], 0)
        if not others.any():
            return np.append(1.0, others)
        return np.append(mine, others / others.sum() * (1 - mine))


def plan_for(position: Position, solved: Solved | None, total: int, for_all: bool = True) -> Plan:
    """The plan for a turn that stands at `total`."""
    # With two players it is the same plan either way, so they share it.
    for_all = for_all or len(position.players) == 2
    return _cached_plan(position, solved, total - total % _STRETCH, for_all)


@per_turn
def _cached_plan(position: Position, solved: Solved | None, start: int, for_all: bool) -> Plan:
    return Plan(position, solved, start, for_all)


def _estimate_horizon(position: Position, start: int) -> int:
    scores = [player.score for player in position.players]
    needed = 0 if position.chasers is None else max(scores) - scores[0] - start
    ahead = max(reach_of(position.rules).horizon(_UNLIKELY), _NEAREST)
    room = _FARTHEST if position.ceiling is None else position.ceiling - start
    return min(max(needed, 0) + ahead, room, _FARTHEST)


def _cases(chances: Floats, for_all: bool) -> Floats:
    """The cases to solve. With two players the other's chance needs none of its own."""
    mine = chances[..., :1]
    if not for_all or chances.shape[-1] == 2:
        return mine
    return np.concatenate([mine, mine + _TRACE * chances[..., 1:]], axis=-1)
