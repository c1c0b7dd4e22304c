"""A game as it stood when the turn began, seen from the mover's seat."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from games.engine import Game, Rules
from games.strategy.rolls import steps


class Player(NamedTuple):
    score: int
    on_board: bool
    farkels_running: int


@dataclass(frozen=True, slots=True)
class Position:
    """Only what bears on who wins, so that like positions share a cache entry. In steps."""

    rules: Rules
    # The mover, then the others who have not resigned, in playing order.
    players: tuple[Player, ...]
    least_bank: int
    # In the last round: how many players follow the mover, and all from first place to last.
    chasers: int | None = None
    ranking: tuple[int, ...] = ()

    @classmethod
    def of(cls, game: Game, mover: int) -> Self:
        seats = game.seats_from(mover)
        streaks_count = bool(game.rules.farkel_penalty)
        players = tuple(
            Player(steps(s.score), s.on_board, s.farkels_running if streaks_count else 0)
            for s in (game.standings[seat] for seat in seats)
        )
        least_bank = max(1, steps(game.bank_floor(mover).points))
        if game.last_round is None:
            return cls(game.rules, players, least_bank)
        ranking = tuple(seats.index(seat) for seat in game.ranking() if seat in seats)
        return cls(game.rules, players, least_bank, len(game.last_round) - 1, ranking)
