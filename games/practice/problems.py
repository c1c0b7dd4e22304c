"""A question as the engine sees it, and how an answer to it is judged."""

from dataclasses import dataclass
from typing import Any, Self

from games.engine import Bank, Game, Move, Rules, Turn, legal_moves
from games.engine.storage import game_from_json, game_to_json
from games.models import Question
from games.strategy.advisor import Advisor
from games.strategy.reviewing.verdicts import CHANCE, POINTS, Unit
from games.strategy.solo import is_solo


def code_of(move: Move) -> str:
    """Such as "bank155". It is stored, and is part of an answer's address."""
    kind = "bank" if isinstance(move, Bank) else "take" if move.piggyback else "roll"
    return kind + "".join(map(str, sorted(move.keep)))


@dataclass(frozen=True)
class Problem:
    game: Game
    # Each legal move's win chance, or final score for a player alone. The best comes first.
    worths: dict[Move, float]
    exact: bool

    @classmethod
    def solved(cls, game: Game, advisor: Advisor) -> Self:
        worths = {option.move: option.worth for option in advisor.options(game)}
        return cls(game, worths, advisor.is_exact(game))

    @classmethod
    def of(cls, question: Question) -> Self:
        game = game_from_json(Rules(**question.rules), question.game)
        moves = {code_of(move): move for move in legal_moves(game)}
        return cls(game, {moves[code]: worth for code, worth in question.worths}, question.exact)

    def as_fields(self, tempting: Move) -> dict[str, Any]:
        """For a `Question`."""
        return {
            "rules": self.game.rules.to_json(),
            "game": game_to_json(self.game),
            "worths": [[code_of(move), worth] for move, worth in self.worths.items()],
            "exact": self.exact,
            "tempting": code_of(tempting),
            "cost": self.cost(tempting) / self.unit.win,
        }

    @property
    def turn(self) -> Turn:
        assert self.game.turn is not None
        return self.game.turn

    @property
    def unit(self) -> Unit:
        return POINTS if is_solo(self.game) else CHANCE

    @property
    def best(self) -> Move:
        return next(iter(self.worths))

    def move(self, code: str) -> Move | None:
        return next((move for move in self.worths if code_of(move) == code), None)

    def cost(self, move: Move) -> float:
        return max(self.worths[self.best] - self.worths[move], 0.0)

    def is_right(self, move: Move) -> bool:
        return not self.unit.is_costly(self.cost(move))
