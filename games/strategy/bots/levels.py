"""The computer's players. Each move follows from the visible game alone."""

from typing import Literal, get_args

from games.engine import Game, Move, Roll, WrongStatus
from games.strategy.advisor import Advisor
from games.strategy.bots.easy import easy_move
from games.strategy.bots.steady import steady_move

Level = Literal["easy", "steady", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)


def bot_move(game: Game, level: Level, advisor: Advisor) -> Move:
    """Raises `WrongStatus` once the game is over."""
    turn = game.turn
    if turn is None:
        raise WrongStatus
    if not turn.dice and not turn.offer:
        return Roll(turn.seat)
    if level == "expert":
        return advisor.best_move(game)
    return steady_move(game, turn) if level == "steady" else easy_move(game, turn)
