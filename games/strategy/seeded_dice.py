"""Dice that repeat for the same seed, for games that no person plays."""

from random import Random

from games.engine import Dice
from games.engine.dice import FACES


class SeededDice:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)

    def roll(self, seat: int, turn: int, roll: int, dice: int) -> Dice:
        return tuple(self.random.choices(FACES, k=dice))
