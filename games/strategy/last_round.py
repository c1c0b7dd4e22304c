"""Who wins a last round: exact with one player left to chase the leader, else an estimate."""

from collections.abc import Sequence

import numpy as np

from games.engine import Rules
from games.strategy.reach import Reach, reach_of
from games.strategy.rolls import Floats, Ints

# How far above the highest score in view a chaser may still aim, in steps.
_HEADROOM = 60


def last_round_chances(rules: Rules, leads: Ints, chasers: Sequence[int]) -> Floats:
    """[lead, player]: the chance of whoever holds each lead, then of each chaser in turn."""
    lowest = int(leads.min())
    scores = np.arange(lowest, max([int(leads.max()), *chasers]) + _HEADROOM)
    chances = np.ones((len(scores), 1))
    for chaser in reversed(chasers):
        chances = _before_turn(reach_of(rules), scores, chaser, chances)
    return chances[leads - lowest]


def _before_turn(reach: Reach, scores: Ints, chaser: int, after: Floats) -> Floats:
    """The chaser aims at the score that is best for them, weighing making it against holding it."""
    leading, beaten = np.insert(after, 0, 0, axis=1), np.insert(after, 1, 0, axis=1)
    if chaser > scores[0]:
        # Once a leader has resigned, a player may be ahead before their last turn.
        beaten[: chaser - scores[0]] = leading[chaser - scores[0]]
    landings = np.arange(len(scores)) + reach.margins[:, None]
    landed = leading.take(landings, axis=0, mode="clip").mean(axis=0)
    makes = reach.chance(scores - chaser)
    goal = _best_above(makes * landed[:, 1])
    before: Floats = beaten + makes[goal, None] * (landed[goal] - beaten)
    return before


def _best_above(worth: Floats) -> Ints:
    """For each index, the later index of greatest worth; the last one stands for itself."""
    last = len(worth) - 1
    unbeaten = worth == np.maximum.accumulate(worth[::-1])[::-1]
    from_here = np.minimum.accumulate(np.where(unbeaten, np.arange(last + 1), last)[::-1])[::-1]
    return np.append(from_here[1:], last)
