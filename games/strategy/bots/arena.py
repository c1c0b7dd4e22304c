"""Bots against bots, with seeded dice."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from games.engine import Game, Outcome, Rules, apply, start
from games.strategy.advisor import Advisor
from games.strategy.bots.levels import Level, bot_move
from games.strategy.seeded_dice import SeededDice

_Z_95 = 1.96
# Ten times the turns that a seat needs to reach the highest target under the presets.
_MOST_TURNS = 1200


class Endless(ValueError):
    """Under these rules the bots may never finish a game."""


class WinRate(NamedTuple):
    """How often one of a level's seats won, and how often that would be among equals."""

    level: Level
    wins: int
    games: int
    fair_share: float
    # Of the level's seats, at the end of a game.
    mean_score: float = 0

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval."""
        weight = _Z_95**2 / self.games
        middle = (self.rate + weight / 2) / (1 + weight)
        spread = sqrt(weight * self.rate * (1 - self.rate) + weight**2 / 4) / (1 + weight)
        return max(middle - spread, 0), min(middle + spread, 1)


def play_out(
    game: Game, levels: Sequence[Level], advisor: Advisor, dice: SeededDice
) -> Iterator[Outcome]:
    """Each step from `game` to its end, with `levels` by seat. Raises `Endless`."""
    while game.turn is not None:
        if game.standings[game.turn.seat].turns >= _MOST_TURNS:
            raise Endless(f"Under these rules nobody had won after {_MOST_TURNS:,} turns each.")
        outcome = apply(game, bot_move(game, levels[game.turn.seat], advisor), dice)
        game = outcome.game
        yield outcome


def contest(
    rules: Rules,
    levels: Sequence[Level],
    games: int,
    advisor: Advisor,
    seed: int = 0,
    progress: Callable[[int], object] = lambda _: None,
) -> list[WinRate]:
    """Play `games` games, in which the seats take turns to go first. Raises `Endless`."""
    dice = SeededDice(seed)
    wins, points = Counter[Level](), Counter[Level]()
    for number in range(games):
        game = start(rules, len(levels), number % len(levels)).game
        *_, last = play_out(game, levels, advisor, dice)
        wins[levels[last.game.ranking()[0]]] += 1
        for level, standing in zip(levels, last.game.standings, strict=True):
            points[level] += standing.score
        progress(1)
    return [
        WinRate(level, wins[level], games, seats / len(levels), points[level] / seats / games)
        for level, seats in Counter(levels).items()
    ]
