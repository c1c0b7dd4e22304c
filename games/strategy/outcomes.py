"""Everyone's chance of winning after each way in which a turn can end."""

from functools import partial
from typing import NamedTuple

import numpy as np

from games.engine.turn_ends import FARKELS_FOR_PENALTY
from games.strategy.estimate import offers
from games.strategy.estimate.habits import steady_turn
from games.strategy.estimate.last_round import last_round_chances
from games.strategy.estimate.race import is_long, race_chances
from games.strategy.estimate.rounds import rounds_chances
from games.strategy.points import mean_steps
from games.strategy.position import Player, Position
from games.strategy.rolls import Floats, Ints, steps
from games.strategy.solving.solver import worth_of_banks
from games.strategy.solving.store import Solved

# A long race is taken to last no more rounds than this.
_LONGEST = 400


class Outcomes(NamedTuple):
    """Players are in the position's order. Banks that the rules refuse are judged too."""

    # [total, dice left - 1, player]. Where the dice make no difference, they have one place.
    bank: Floats
    # [player]
    farkel: Floats


def outcomes(position: Position, solved: Solved | None, totals: Ints) -> Outcomes:
    """`solved` is the rules' table, and only for a position with two players."""
    if position.chasers is not None:
        return _in_last_round(position, position.chasers, totals)
    if solved:
        return _from_table(position, solved.table, totals)
    return _estimated(position, totals)


def _from_table(position: Position, table: Floats, totals: Ints) -> Outcomes:
    mine, theirs = (np.array([player.score]) for player in position.players)
    bank = worth_of_banks(position.rules, table, mine, theirs, totals)
    they_win = table[theirs, mine]
    return Outcomes(np.dstack([bank, 1 - bank]), np.hstack([1 - they_win, they_win]))


def _estimated(position: Position, totals: Ints) -> Outcomes:
    rules, (mover, *others) = position.rules, position.players
    forecast = _forecast(position)
    bank = np.zeros((len(totals), rules.dice_count if rules.piggyback else 1, len(others) + 1))
    short = (mover.score + totals < steps(rules.target)) | (rules.ending == "rounds")
    if short.any():
        banker = Player(mover.score, True, 0)
        bank[short] = offers.before_last_round(rules, forecast, banker, totals[short], others)
    if not short.all():
        answers = {"sudden": 0, "exact": 0, "equal_turns": position.later}
        chasers, finals = others[: answers.get(rules.ending)], totals[~short]
        chances = offers.in_last_round(rules, mover.score + finals, finals, chasers)
        bank[~short, :, : len(chasers) + 1] = chances
    return Outcomes(bank, forecast(_after_farkel(position), np.zeros(1, np.intp), others)[0])


def _forecast(position: Position) -> offers.Forecast:
    rules = position.rules
    if rules.ending == "rounds":
        return partial(rounds_chances, rules, position.rounds_left, position.later)
    if not is_long(rules, position.players):
        return partial(race_chances, rules, position.later)
    # So far from the end, the winner is whoever leads when the leader would be getting there.
    distance = steps(rules.target) - max(player.score for player in position.players)
    rounds = min(int(distance / mean_steps(steady_turn(rules))) + 1, _LONGEST)
    return partial(rounds_chances, rules, rounds, 0)


def _in_last_round(position: Position, chasers: int, totals: Ints) -> Outcomes:
    rules, (mover, *others) = position.rules, position.players
    leader = next((player for player in position.ranking if player > chasers), None)
    best = None if leader is None else position.players[leader].score

    def leads(finals: Ints) -> Ints:
        return finals if best is None else np.maximum(finals, best)

    def seated(chances: Floats, finals: Ints, wins_tie: bool) -> Floats:
        """The lead's chance goes to the mover, or to the leader whom they failed to pass."""
        result = np.zeros((*chances.shape[:2], len(position.players)))
        result[..., : chasers + 1] = chances
        if best is not None:
            behind = finals + wins_tie <= best
            result[behind, :, leader], result[behind, :, 0] = result[behind, :, 0], 0
        return result

    banked, farkeled = mover.score + totals, np.array([_after_farkel(position).score])
    bank = offers.in_last_round(rules, leads(banked), totals, others[:chasers])
    farkel = last_round_chances(rules, leads(farkeled), others[:chasers])[:, None]
    # A tie goes to whoever reached the score first, which a new score never did.
    senior = leader is not None and position.ranking.index(0) < position.ranking.index(leader)
    wins_tie = senior and bool(farkeled[0] == mover.score)
    return Outcomes(seated(bank, banked, False), seated(farkel, farkeled, wins_tie)[0, 0])


def _after_farkel(position: Position) -> Player:
    score, on_board, streak = position.players[0]
    if streak + 1 == FARKELS_FOR_PENALTY:
        return Player(score - steps(position.rules.farkel_penalty), on_board, 0)
    return Player(score, on_board, streak + 1)
