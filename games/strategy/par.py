"""What best play makes of dice that are fixed in advance, without knowing what is to come."""

from games.engine import DiceSource, Rules, apply, start
from games.strategy.advisor import Advisor


def par(rules: Rules, dice: DiceSource) -> int:
    """The final score of a game of rounds played alone."""
    advisor, game = Advisor(), start(rules, 1, 0).game
    while game.turn:
        game = apply(game, advisor.options(game)[0].move, dice).game
    return game.standings[0].score
