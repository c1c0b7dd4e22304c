"""The computer's players."""

from typing import Literal

from games.engine import Game, Move
from games.strategy.thresholds import CAUTIOUS, threshold_move

Level = Literal["easy", "steady", "expert"]

_SOUND = {1: 300, 2: 250, 3: 400, 4: 1000, 5: 2900, 6: 15000}


def bot_move(game: Game, level: Level) -> Move:
    return threshold_move(game, CAUTIOUS if level == "easy" else _SOUND)
