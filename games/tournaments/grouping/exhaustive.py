"""The cheapest seating of all, where there are few enough to go through."""

from collections.abc import Sequence

from games.tournaments.grouping.costs import Costs, Tables

# Enough for rounds of up to about 16 players, and for larger ones that leave little choice.
MOST_TABLES_LISTED = 10_000
MOST_TABLES_TRIED = 500_000

# A cost, and players as the bits of a number.
Priced = tuple[int, int]


class TooManySeatings(Exception):
    pass


def cheapest_below(ceiling: int, sizes: Sequence[int], costs: Costs) -> Tables | None:
    """None if no seating costs less than `ceiling`. Raises `TooManySeatings` if it cannot tell.

    Each table in turn goes to the best player still standing. Of all the ways to seat the same
    people at the first tables, only the cheapest is carried on.
    """
    players = len(costs.pairs)
    tables = _tables_below(ceiling, sizes, costs)
    shares = _least_shares(tables, players)
    # What each player must cost anyway is taken off, so that a poor start shows at once.
    ceiling -= sum(shares)
    led_by: list[list[Priced]] = [[] for _ in range(players)]
    for cost, table in tables:
        extra = cost - sum(shares[player] for player in table)
        led_by[table[0]].append((extra, sum(1 << player for player in table)))
    for choices in led_by:
        choices.sort()

    # For each number of tables: those still standing, to the cost so far and the last table.
    stages: list[dict[int, Priced]] = [{(1 << players) - 1: (0, 0)}]
    tried = 0
    for tables_left in reversed(range(len(sizes))):
        room = range(tables_left * min(sizes), tables_left * max(sizes) + 1)
        stage: dict[int, Priced] = {}
        for standing, (so_far, _) in stages[-1].items():
            seated, allowance = ~standing, ceiling - so_far
            for extra, group in led_by[(standing & -standing).bit_length() - 1]:
                if extra >= allowance:
                    break
                tried += 1
                if group & seated:
                    continue
                rest = standing ^ group
                known = stage.get(rest)
                if (known is None or so_far + extra < known[0]) and rest.bit_count() in room:
                    stage[rest] = so_far + extra, group
            if tried > MOST_TABLES_TRIED or len(stage) > MOST_TABLES_LISTED:
                raise TooManySeatings
        stages.append(stage)
    return _trace_back(stages, players) if stages[-1] else None


def _tables_below(ceiling: int, sizes: Sequence[int], costs: Costs) -> list[tuple[int, list[int]]]:
    players = len(costs.pairs)
    growing = [(0, [player]) for player in range(players)]
    tables = []
    for size in range(2, max(sizes) + 1):
        grown = []
        for cost, table in growing:
            for player in range(table[-1] + 1, players):
                with_player = cost + sum(map(costs.pairs[player].__getitem__, table))
                if with_player < ceiling:
                    grown.append((with_player, [*table, player]))
            if len(grown) > MOST_TABLES_LISTED:
                raise TooManySeatings
        growing = grown
        if size in sizes:
            tables += grown
    return tables


def _least_shares(tables: list[tuple[int, list[int]]], players: int) -> list[int]:
    """A share for each player, such that no table costs less than its players' shares."""
    shares: dict[int, int] = {}
    for share, table in sorted((cost // len(table), table) for cost, table in tables):
        for player in table:
            shares.setdefault(player, share)
    return [shares.get(player, 0) for player in range(players)]


def _trace_back(stages: list[dict[int, Priced]], players: int) -> Tables:
    tables, standing = [], 0
    for stage in reversed(stages[1:]):
        _, group = stage[standing]
        tables.append([player for player in range(players) if group >> player & 1])
        standing |= group
    return tables
