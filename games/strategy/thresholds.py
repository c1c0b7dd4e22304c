"""Play by rule of thumb: bank once the turn is worth more than the dice left are likely to add."""

from collections.abc import Mapping

from games.engine import Bank, Game, Keep, Move, Roll, Turn, farkel_chance, legal_keeps

# Roughly what a roll of so many dice adds to a turn when it does not farkel.
_LIKELY_GAIN = {1: 380, 2: 210, 3: 170, 4: 210, 5: 330, 6: 560}

# The turn's points at which to bank, by the number of dice that would be rolled.
CAUTIOUS = {1: 0, 2: 0, 3: 0, 4: 300, 5: 500, 6: 1000}


def threshold_move(game: Game, bank_at: Mapping[int, int]) -> Move:
    turn = game.turn
    if turn is None:
        raise ValueError("The game is over.")
    if not turn.dice:
        return Roll(turn.seat)
    keeps = legal_keeps(game.rules, turn.dice)
    richest = keeps[0]
    total = turn.points + richest.points
    score = game.standings[turn.seat].score + total
    if game.to_beat is None:
        enough = score >= game.rules.target or total >= bank_at[turn.dice_after(richest.dice)]
    else:
        enough = score > game.to_beat
    if enough and game.can_bank(richest):
        return Bank(turn.seat, richest.dice)
    return Roll(turn.seat, max(keeps, key=lambda keep: _worth_rolling(game, turn, keep)).dice)


def _worth_rolling(game: Game, turn: Turn, keep: Keep) -> float:
    dice = turn.dice_after(keep.dice)
    survives = 1 - farkel_chance(game.rules, dice)
    return survives * (turn.points + keep.points + _LIKELY_GAIN[dice])


def stand_in_move(game: Game) -> Move:
    """The move made for an absent player: it risks little of what is theirs."""
    return threshold_move(game, CAUTIOUS)
