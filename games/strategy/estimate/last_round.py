"""Who wins a last round: exact with one player left to chase the leader, else an estimate."""

from collections.abc import Sequence

import numpy as np

from games.engine import Rules
from games.strategy.estimate.habits import least_bank
from games.strategy.position import Player
from games.strategy.reach import reach_of
from games.strategy.rolls import Floats, Ints

# How far above the highest score in view a chaser may still aim, in steps.
_HEADROOM = 60


def last_round_chances(rules: Rules, leads: Ints, chasers: Sequence[Player]) -> Floats:
    """[lead, player]: the chance of whoever holds each lead, then of each chaser in turn."""
    # Every lead that a chaser has passed already is as hopeless as the next.
    highest = max((chaser.score for chaser in chasers), default=int(leads.min()))
    leads = np.maximum(leads, highest - 1)
    scores = np.arange(leads.min(), leads.max() + _HEADROOM)
    chances = np.ones((len(scores), 1))
    for chaser in reversed(chasers):
        chances = _before_turn(rules, scores, chaser, chances)
    by_lead: Floats = chances[leads - scores[0]]
    return by_lead


def _before_turn(rules: Rules, scores: Ints, chaser: Player, after: Floats) -> Floats:
    """The chaser aims at the score that is best for them, weighing making it against holding it."""
    reach = reach_of(rules)
    nobody = np.zeros((len(after), 1))
    leading = np.concatenate([nobody, after], axis=1)
    beaten = np.concatenate([after[:, :1], nobody, after[:, 1:]], axis=1)
    landings = np.arange(len(scores)) + reach.margins[:, None]
    landed = leading.take(landings, axis=0, mode="clip").mean(axis=0)
    makes = reach.chance(np.maximum(scores - chaser.score, least_bank(rules, chaser.on_board)))
    goal = _best_above(makes * landed[:, 1])
    if (own := chaser.score - scores[0]) > 0:
        # A player who leads before their last turn still leads if it fails.
        beaten[:own] = leading[own]
        goal[:own] = _best_above(makes * (landed[:, 1] - leading[own, 1]))[own]
    before: Floats = beaten + makes[goal, None] * (landed[goal] - beaten)
    return before


def _best_above(worth: Floats) -> Ints:
    """For each index, the later index of greatest worth; the last one stands for itself."""
    last = len(worth) - 1
    unbeaten = worth == np.maximum.accumulate(worth[::-1])[::-1]
    from_here = np.minimum.accumulate(np.where(unbeaten, np.arange(last + 1), last)[::-1])[::-1]
    return np.append(from_here[1:], last)
