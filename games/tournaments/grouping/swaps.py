"""A tabu search: swap two players at a time, and for a while let neither go back."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from games.tournaments.grouping.costs import Costs, Tables

Players = NDArray[np.intp]

# The work is counted, so that a busy machine seats a round just as an idle one does.
STEPS_TO_PART_REPEATS = 800
STEPS_TO_CLOSE_GAPS = 450
STEPS_PER_PLAYER = 20
MOVERS_PER_STEP = 32
STEPS_BARRED = (3, 12)


def improve_by_swaps(tables: Tables, costs: Costs, random: Random) -> Tables:
    """The cheapest seating found, with the same sizes of table."""
    enough = STEPS_PER_PLAYER * len(costs.pairs)

    search = _Search(tables, costs, random)
    for _ in range(min(enough, STEPS_TO_PART_REPEATS)):
        repeating = search.repeating()
        if not len(repeating):
            break
        search.swap_one_of(repeating)

    search = _Search(search.best(), costs, random)
    for _ in range(min(enough, STEPS_TO_CLOSE_GAPS)):
        search.swap_one_of(search.everyone)
    return search.best()


class _Search:
    """Smaller tables get an empty seat, which is swapped like a player, so that sizes can move."""

    def __init__(self, tables: Tables, costs: Costs, random: Random) -> None:
        self.random = random
        self.repeat = costs.repeat
        self.players = len(costs.pairs)
        size = max(map(len, tables))
        self.everyone = np.arange(size * len(tables))
        self.empty = self.everyone >= self.players
        empty_seats = iter(self.everyone[self.empty])
        self.table_of = np.zeros_like(self.everyone)
        for number, table in enumerate(tables):
            self.table_of[table if len(table) == size else [*table, next(empty_seats)]] = number

        # Floats, since the price of a tenth meeting overflows 64 bits.
        self.pairs = np.pad(np.array(costs.pairs, dtype=float), (0, int(self.empty.sum())))
        # What each player would cost at each table, beside all who are there now.
        self.cost_at = np.array([self._cost_at(number) for number in range(len(tables))])
        self.barred_until = np.zeros(self.cost_at.shape, dtype=int)
        self.step = 0
        self._add_up()
        self.best_total, self.best_table_of = self.total, self.table_of.copy()

    def best(self) -> Tables:
        table_of = self.best_table_of[: self.players]
        return [np.flatnonzero(table_of == number).tolist() for number in range(len(self.cost_at))]

    def repeating(self) -> Players:
        return np.flatnonzero(self.own >= self.repeat)

    def swap_one_of(self, movers: Players) -> None:
        """Makes the best swap that is allowed, even if it makes things worse."""
        self.step += 1
        if len(movers) > MOVERS_PER_STEP:
            start = self.random.randrange(len(movers))
            movers = movers.take(range(start, start + MOVERS_PER_STEP), mode="wrap")
        homes = self.table_of[movers]

        change = self.cost_at[homes] - self.own
        change += (self.cost_at[:, movers] - self.own[movers])[self.table_of].T
        change -= 2 * self.pairs[movers]

        barred = self.barred_until[homes] > self.step
        barred |= (self.barred_until[:, movers] > self.step)[self.table_of].T
        barred &= change >= self.best_total - self.total
        barred |= homes[:, None] == self.table_of
        if len(self.everyone) > self.players:
            # A table with one empty seat takes no other.
            short = np.zeros(len(self.cost_at), dtype=bool)
            short[self.table_of[self.players :]] = True
            barred[short[homes], self.players :] = True
            barred[self.empty[movers]] |= short[self.table_of]
        change[barred] = np.inf

        row, other = divmod(int(change.argmin()), len(self.everyone))
        if not barred[row, other]:
            self._swap(movers[row], other)

    def _swap(self, one: int, other: int) -> None:
        first, second = self.table_of[one], self.table_of[other]
        self.table_of[one], self.table_of[other] = second, first
        for table, leaver in (first, one), (second, other):
            self.barred_until[table, leaver] = self.step + self.random.randint(*STEPS_BARRED)
            self.cost_at[table] = self._cost_at(table)
        self._add_up()
        if self.total < self.best_total:
            self.best_total, self.best_table_of = self.total, self.table_of.copy()

    def _cost_at(self, table: int) -> NDArray[np.float64]:
        costs: NDArray[np.float64] = self.pairs[self.table_of == table].sum(axis=0)
        return costs

    def _add_up(self) -> None:
        self.own = self.cost_at[self.table_of, self.everyone]
        self.total = float(self.own.sum()) / 2
