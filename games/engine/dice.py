"""Dice that are fixed before the game and can be checked after it."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Protocol

Dice = tuple[int, ...]

# The most dice in a roll. A rule set may have fewer: see its `dice_count`.
DICE_IN_HAND = 6
FACES = range(1, 7)


class DiceSource(Protocol):
    def roll(self, seat: int, turn: int, roll: int, dice: int) -> Dice:
        """The faces of `dice` dice. `turn` counts the seat's own turns, `roll` that turn's."""


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


class FairDice:
    """Every draw of one game, derived from the table's secret and the seats' seeds."""

    def __init__(self, secret: bytes, seeds: Sequence[str]) -> None:
        self._secret = secret
        self._starting_seats = len(seeds)
        self.mix = hashlib.sha256(",".join(seeds).encode()).hexdigest()

    def first_seat(self) -> int:
        return next(self._choices("first", self._starting_seats))

    def roll(self, seat: int, turn: int, roll: int, dice: int) -> Dice:
        choices = self._choices(f"{seat}|{turn}|{roll}", len(FACES))
        return tuple(choice + 1 for choice in islice(choices, dice))

    def _choices(self, label: str, among: int) -> Iterator[int]:
        # Bytes from here up would favour the low choices.
        limit = 256 - 256 % among
        for block in count():
            message = f"farkel-v1|{self.mix}|{label}|{block}".encode()
            for byte in hmac.digest(self._secret, message, "sha256"):
                if byte < limit:
                    yield byte % among
