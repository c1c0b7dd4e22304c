"""An estimate of who wins, for any rules and any number of players, before the last round.

Everyone is taken to play by habit, on their own. In some round one of them is the first to
reach the target. Each of the others who has a last turn gets as far as one all-out turn can
take them, and the highest score wins.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from games.engine import Rules
from games.strategy.caches import per_rule_set, per_turn
from games.strategy.estimate.habits import least_bank, likely_score, turns_by_distance
from games.strategy.position import Player
from games.strategy.reach import reach_of
from games.strategy.rolls import Floats, Ints, steps

# Final scores fall in bands. The first is below the target; the rest begin so many steps past it.
_BANDS = np.array([0, 2, 5, 9, 14, 20, 30, 50])
# Scores further below zero than this many steps are all alike.
_DEEPEST_DEBT = 100
# Rounds are followed until even the hindmost has only this chance of not having finished.
_UNFINISHED = 1e-3
# This bounds the time and the memory. A race that may well last longer is judged another way.
_MOST_ROUNDS = 100
_TOO_OFTEN = 0.01
_FINISHES, _CHASES = 0, 1


def is_long(rules: Rules, players: Sequence[Player]) -> bool:
    """Whether the race may outlast the rounds that are followed here."""
    unfinished = [_future(rules, player)[-1, _CHASES].sum() for player in players]
    return bool(np.prod(unfinished) > _TOO_OFTEN)


def race_chances(
    rules: Rules, later: int, mover: Player, gains: Ints, others: Sequence[Player]
) -> Floats:
    """[gain, player]: the chances once the mover's turn has added each gain, mover first.

    `later` players have yet to play in this round.
    """
    weights = _weights_against(rules, later, tuple(others))
    rows = _row(rules, mover, gains)
    nearest = rows.min()
    mine = _futures(rules)[int(mover.on_board), nearest : rows.max() + 1, :-1]
    wins = (mine.reshape(len(mine), -1) @ weights).astype(np.float64)[rows - nearest] + 1e-30
    chances: Floats = wins / wins.sum(axis=1, keepdims=True)
    return chances


@per_turn
def _weights_against(rules: Rules, later: int, others: tuple[Player, ...]) -> NDArray[np.float32]:
    """The same for a turn's banks as for its farkel."""
    places = (np.arange(len(others) + 1) - later) % (len(others) + 1)
    answers = (places[:, None] < places) | (rules.ending != "equal_turns")
    futures = np.array([_future(rules, player) for player in others], dtype=np.float64)
    return _weights(futures, answers).astype(np.float32)


def _future(rules: Rules, player: Player) -> NDArray[np.float32]:
    future: NDArray[np.float32] = _futures(rules)[int(player.on_board), _row(rules, player, 0)]
    return future


def _row(rules: Rules, player: Player, gains: Ints | int) -> Ints:
    distance = steps(rules.target) - likely_score(rules, player) - gains
    rows: Ints = np.minimum(np.maximum(distance, 1), _farthest(rules)) - 1  # `clip` is slow
    return rows


def _farthest(rules: Rules) -> int:
    # A turn lost on an offer is reckoned as a debt too.
    return steps(rules.target) + (_DEEPEST_DEBT if rules.farkel_penalty or rules.piggyback else 0)


def _weights(others: Floats, answers: NDArray[np.bool_]) -> Floats:
    """[(turns, role, band), player]: each player's chance, were that the mover's future.

    The chances are linear in the mover's future, so one product then judges every bank.
    `answers` is [finisher, player], with the mover last: whether that player has a last turn.
    """
    count = len(others)
    # The mover plays last. Those who play before the finisher have had one more turn.
    finisher, other = np.ogrid[: count + 1, :count]
    ahead, finishing = (other < finisher)[..., None, None], (other == finisher)[..., None, None]
    chasing = np.where(ahead, others[:, 1:, _CHASES], others[:, :-1, _CHASES])
    stays = chasing.sum(axis=-1, keepdims=True) * (np.arange(chasing.shape[-1]) == 0)
    chasing = np.where(answers[:, :-1, None, None], chasing, stays)
    # [finisher, other, turns, band]. A tie within a band goes either way.
    ends = np.where(finishing, others[:, :-1, _FINISHES], chasing)
    below = ends.cumsum(axis=-1) - ends / 2
    wins = [below.prod(axis=1)]
    for player in range(count):
        tops = ends[:, player] * np.delete(below, player, axis=1).prod(axis=1)
        wins.append(tops[..., ::-1].cumsum(axis=-1)[..., ::-1] - tops / 2)
    by_finisher = np.stack(wins, axis=-1)
    chased = np.where(answers[:-1, -1, None, None, None], by_finisher[:-1], by_finisher[:-1, :, :1])
    by_role = np.stack([by_finisher[-1], chased.sum(axis=0)], axis=1)
    return by_role.reshape(-1, count + 1)


@per_rule_set
def _futures(rules: Rules) -> NDArray[np.float32]:
    """[on board, distance - 1, turns, role, band]: the chance of still being short of the target
    after so many turns, and then ending in each band, by finishing or by chasing a finisher.
    """
    distances = np.arange(_farthest(rules)) + 1
    width = len(distances) + int(_BANDS[-1]) + 1
    habits = [turns_by_distance(rules, on, len(distances), width) for on in (False, True)]
    farkels = _compact(np.array([turns[:, :1] for turns in habits]))
    advances = _compact(np.array([_advances(turns, distances) for turns in habits]))
    ends = [_next_turn(rules, habits[on], distances, on) for on in (False, True)]
    rounds = [_compact(np.array(ends))]
    while rounds[-1].sum(axis=-1).max() > _UNFINISHED and len(rounds) < _MOST_ROUNDS:
        # Whoever banks is on the board from then on.
        rounds.append(_compact(farkels * rounds[-1] + advances @ rounds[-1][1]))
    futures = np.stack(rounds, axis=2)
    return futures.reshape(*futures.shape[:3], 2, -1)


def _compact(chances: NDArray[np.floating]) -> NDArray[np.float32]:
    # Subnormal numbers would slow every later product.
    return np.where(chances > 1e-15, chances, 0).astype(np.float32)


def _advances(scores: Floats, distances: Ints) -> Floats:
    """[distance, distance left]: the chance of a bank that stays short of the target."""
    gain = distances[:, None] - distances
    return np.where(gain > 0, np.take_along_axis(scores, gain.clip(0), axis=1), 0)


def _next_turn(rules: Rules, scores: Floats, distances: Ints, on_board: bool) -> Floats:
    """[distance, (role, band)]: where one turn ends up."""
    least = 0 if rules.ending == "exact" else least_bank(rules, on_board)
    needed = np.maximum(distances[:, None] + _BANDS, least)
    finishes = np.take_along_axis(scores[:, ::-1].cumsum(axis=1)[:, ::-1], needed, axis=1)
    chases = reach_of(rules).chance(needed) * (rules.ending not in ("sudden", "exact"))
    # A habitual turn that falls short is no finish; a chase that does is in the first band.
    return np.hstack([_in_bands(finishes, finishes[:, :1]), _in_bands(chases, 1)])


def _in_bands(at_least: Floats, in_all: Floats | float) -> Floats:
    return -np.diff(at_least, prepend=in_all, append=0)
