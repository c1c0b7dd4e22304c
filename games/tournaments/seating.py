"""Who sits with whom in a round, and in what order they play."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random

from games.tournaments.grouping.costs import Costs, Tables, price_pairs
from games.tournaments.grouping.exhaustive import TooManySeatings, cheapest_below
from games.tournaments.grouping.swaps import improve_by_swaps

# Past this, going through every seating would only use up its allowance of work.
MOST_PLAYERS_SEATED_EXACTLY = 40


def table_sizes(players: int, table_size: int) -> list[int]:
    """Largest first. Nobody sits out or alone, so an odd number in pairs has a table of three."""
    if players < 2 or table_size < 2:
        raise ValueError("A round needs two players or more, at tables for two or more.")
    tables = min(-(-players // table_size), players // 2)
    smaller, spare = divmod(players, tables)
    return [smaller + 1] * spare + [smaller] * (tables - spare)


def seat_round(
    ranked: Sequence[int], earlier: Sequence[Sequence[int]], table_size: int, random: Random
) -> list[list[int]]:
    """The round's tables, top table first, each in playing order.

    `ranked` is the ids of those to seat, best first. `earlier` is every earlier table in playing
    order, and may name people who have left.
    """
    if len(set(ranked)) < len(ranked):
        raise ValueError("A player can have only one seat.")
    sizes = table_sizes(len(ranked), table_size)
    if earlier:
        groups = _group(sizes, price_pairs(ranked, earlier, sizes), random)
        tables = [[ranked[rank] for rank in group] for group in sorted(groups, key=min)]
    else:
        tables = _cut(random.sample(ranked, len(ranked)), sizes)
    return _in_playing_order(tables, earlier, random)


def _cut(players: Sequence[int], sizes: list[int]) -> Tables:
    queue = iter(players)
    return [list(islice(queue, size)) for size in sizes]


def _group(sizes: list[int], costs: Costs, random: Random) -> Tables:
    """A good seating comes first, since its cost rules out most of the others."""
    players = sum(sizes)
    best = _cut(range(players), sizes)
    if len(best) == 1:
        return best
    best = improve_by_swaps(best, costs, random)
    if players <= MOST_PLAYERS_SEATED_EXACTLY:
        with suppress(TooManySeatings):
            # Rounds without a repeat are far fewer, so they may be in reach when the rest are not.
            for ceiling in sorted({min(costs.repeat, costs.of(best)), costs.of(best)}):
                if cheaper := cheapest_below(ceiling, sizes, costs):
                    return cheaper
    return best


def _in_playing_order(
    tables: list[list[int]], earlier: Sequence[Sequence[int]], random: Random
) -> list[list[int]]:
    """Whoever has begun least begins. Those who have sat latest come next, and lots settle ties."""
    begun = Counter(table[0] for table in earlier if table)
    earliness: dict[int, Fraction] = {}
    for table in earlier:
        for place, player in enumerate(table):
            before_the_middle = Fraction(1, 2) - Fraction(2 * place + 1, 2 * len(table))
            earliness[player] = earliness.get(player, 0) + before_the_middle

    ordered = []
    for table in tables:
        waiting = sorted(random.sample(table, len(table)), key=lambda p: earliness.get(p, 0))
        first = min(waiting, key=lambda p: begun[p])
        ordered.append([first, *(player for player in waiting if player != first)])
    return ordered
