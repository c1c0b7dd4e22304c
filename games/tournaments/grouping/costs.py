"""What it costs to put two players at one table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

Tables = list[list[int]]


@dataclass(frozen=True)
class Costs:
    pairs: list[list[int]]
    # The price of a second meeting. Every round without a repeat costs less.
    repeat: int

    def of(self, tables: Tables) -> int:
        return sum(self.pairs[a][b] for table in tables for a, b in combinations(table, 2))


def price_pairs(
    ranked: Sequence[int], earlier: Sequence[Sequence[int]], sizes: Sequence[int]
) -> Costs:
    """A pair costs the square of the gap between their ranks, and more if they have met.

    One meeting outweighs all that a round can hold of anything less bad, so the cheapest round
    keeps the priorities strictly: fewest third meetings, then second ones, then the gaps.
    """
    ranks = {player: rank for rank, player in enumerate(ranked)}
    meetings = Counter(
        pair
        for table in earlier
        for pair in combinations(sorted(ranks[player] for player in table if player in ranks), 2)
    )
    players = len(ranked)
    pairs_in_round = sum(size * (size - 1) // 2 for size in sizes)
    repeat = pairs_in_round * players**2
    pairs = [[(a - b) ** 2 for b in range(players)] for a in range(players)]
    for (a, b), times in meetings.items():
        pairs[a][b] = pairs[b][a] = pairs[a][b] + repeat * (pairs_in_round + 1) ** (times - 1)
    return Costs(pairs, repeat)
