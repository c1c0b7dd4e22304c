"""What the rest of the site asks of the solver: who is winning, and what to do."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from games.engine import Bank, Dice, Game, Move, Roll, Turn, WrongStatus, legal_moves
from games.strategy.plan import Plan, plan_for
from games.strategy.position import Position, stake_of
from games.strategy.rolls import Floats, steps
from games.strategy.solo import final_score, is_solo
from games.strategy.solving import store
from games.strategy.solving.solver import is_solvable

# Moves that agree to this many places are equal; the rest is rounding.
_PLACES = 9
# Following the others' chances too can shift the mover's, but by far less than this.
_CLEAR_LEAD = 1e-5


class Option(NamedTuple):
    """A legal move, and each seat's chance once it is chosen but before any dice fall."""

    move: Move
    by_seat: tuple[float, ...]
    # Only for a player alone, who cannot lose: the mean final score, with best play from here.
    score: float | None = None

    @property
    def win_chance(self) -> float:
        return self.by_seat[self.move.seat]

    @property
    def worth(self) -> float:
        return self.win_chance if self.score is None else self.score


class Hint(NamedTuple):
    move: Move
    win_chance: float
    exact: bool
    # What the player has picked, or else the most tempting other move; None if there is none.
    rival: Option | None
    score: float | None = None


class WinChances(NamedTuple):
    by_seat: tuple[float, ...]
    exact: bool


class Advisor:
    """Cheap to make and safe to share between threads. It reads tables but never solves one."""

    def __init__(
        self, solved_dir: Path | None = None, in_memory: Mapping[str, bytes] | None = None
    ) -> None:
        self._solved_dir, self._in_memory = solved_dir, in_memory

    def win_chances(self, game: Game) -> WinChances:
        """Each seat's chance under best play. In an abandoned game those left share it evenly."""
        if game.turn is not None:
            return WinChances(self.options(game)[0].by_seat, self.is_exact(game))
        sharing = game.seats_from(0) if game.winner is None else [game.winner]
        shares = tuple(
            (seat in sharing) / max(len(sharing), 1) for seat in range(len(game.standings))
        )
        return WinChances(shares, exact=game.winner is not None)

    def options(self, game: Game) -> list[Option]:
        """The mover's legal moves, best first; among equals, banks and richer keeps first."""
        turn = game.turn
        if turn is None:
            return []
        plan_at = partial(plan_for, Position.of(game, turn.seat), self._table(game))
        options = (_option(game, turn, move, plan_at) for move in legal_moves(game))
        return sorted(options, key=lambda option: -round(option.worth, _PLACES))

    def best_move(self, game: Game) -> Move:
        """The move of the first of the `options`, found sooner. May raise `WrongStatus`."""
        if (turn := game.turn) is None:
            raise WrongStatus
        moves = legal_moves(game)
        if len(moves) == 1:
            return moves[0]
        if not is_solo(game):
            position = Position.of(game, turn.seat)
            plan_at = cache(partial(plan_for, position, self._table(game), for_all=False))
            chances = [_chances(game, turn, move, plan_at)[0] for move in moves]
            *_, second, best = sorted(chances)
            if best - second > _CLEAR_LEAD:
                return moves[chances.index(best)]
        return self.options(game)[0].move

    def expected_score(self, game: Game) -> float:
        """The mean final score of a player alone, under best play."""
        return self.options(game)[0].worth if game.turn else game.standings[0].score

    def hint(self, game: Game, picked: Sequence[int] = ()) -> Hint:
        """The best move, beside the best use of any `picked` dice. May raise `WrongStatus`."""
        if game.turn is None:
            raise WrongStatus
        best, *rest = self.options(game)
        keep = tuple(sorted(picked))
        own = (option for option in rest if keep and keep == option.move.keep != best.move.keep)
        rival = next(own, None) or _most_tempting(game, best, rest)
        return Hint(best.move, best.win_chance, self.is_exact(game), rival, best.score)

    def after_farkel(self, game: Game) -> tuple[float, ...]:
        """Each seat's chance, were the next roll a farkel. Raises `WrongStatus` after the end."""
        if game.turn is None:
            raise WrongStatus
        if is_solo(game):
            return (1.0,)
        plan = plan_for(
            Position.of(game, game.turn.seat), self._table(game), steps(game.turn.points)
        )
        return _by_seat(game, game.turn, plan.after_farkel)

    def is_exact(self, game: Game) -> bool:
        """Whether a game in play is solved: it has a table and two players left, or one seat."""
        if is_solo(game):
            return True
        # Both are yet to play in a last round only if a third began it and then resigned.
        return self._table(game) is not None and len(game.last_round or ()) < 2

    def _table(self, game: Game) -> store.Solved | None:
        solvable = len(game.seats_from(0)) == 2 and is_solvable(game.rules)
        return store.find(game.rules, self._solved_dir, self._in_memory) if solvable else None


def _most_tempting(game: Game, best: Option, rest: Sequence[Option]) -> Option | None:
    """Taking all that scores; or if that is best, the next best that throws no points away."""
    richest: dict[int, Dice] = {}
    for keep in game.keeps():
        richest.setdefault(len(keep.dice), keep.dice)
    most = next(iter(richest.values()), ())

    def appeal(option: Option) -> tuple[bool, bool]:
        keep, rolls = option.move.keep, isinstance(option.move, Roll)
        return keep == most != best.move.keep, keep == most or (rolls and keep in richest.values())

    return max(rest, key=appeal, default=None)


def _option(game: Game, turn: Turn, move: Move, plan_at: Callable[[int], Plan]) -> Option:
    if is_solo(game):
        total, dice = stake_of(game.rules, turn, move)
        return Option(
            move, (1.0,), final_score(game, total, dice if isinstance(move, Roll) else None)
        )
    return Option(move, _by_seat(game, turn, _chances(game, turn, move, plan_at)))


def _chances(game: Game, turn: Turn, move: Move, plan_at: Callable[[int], Plan]) -> Floats:
    total, dice = stake_of(game.rules, turn, move)
    # All of a roll's keeps are judged by one plan. An offer may need its own.
    plan = plan_at(steps(turn.points if turn.dice else total))
    return (plan.after_bank if isinstance(move, Bank) else plan.before_roll)(steps(total), dice)


def _by_seat(game: Game, turn: Turn, chances: Floats) -> tuple[float, ...]:
    chance_of = dict(zip(game.seats_from(turn.seat), chances.tolist(), strict=True))
    return tuple(chance_of.get(seat, 0.0) for seat in range(len(game.standings)))
