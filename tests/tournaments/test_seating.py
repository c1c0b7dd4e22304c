from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from games.tournaments.seating import seat_round, table_sizes

TABLE_SIZES = range(2, 7)


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def faults(tables, ranked, met):
    """Tenth meetings down to second ones, then the gaps in rank: less is better, in that order."""
    pairs = [pair for table in tables for pair in combinations(sorted(table), 2)]
    before = [met[pair] for pair in pairs]
    gaps = sum((ranked.index(a) - ranked.index(b)) ** 2 for a, b in pairs)
    return *(before.count(times) for times in range(9, 0, -1)), gaps


def every_seating(players, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        other_sizes = list(sizes)
        other_sizes.remove(size)
        for company in combinations(players[1:], size - 1):
            rest = [player for player in players[1:] if player not in company]
            for tables in every_seating(rest, other_sizes):
                yield [[players[0], *company], *tables]


def rounds(players, table_size, count, seed=0):
    """Plays a tournament by luck, and yields each round's standings, earlier tables and tables."""
    random = Random(seed)
    points = dict.fromkeys(random.sample(range(1000), players), 0)
    earlier = []
    for _ in range(count):
        ranked = sorted(points, key=points.get, reverse=True)
        tables = seat_round(ranked, earlier, table_size, random)
        yield ranked, earlier, tables
        earlier = earlier + tables
        for table in tables:
            for beaten, player in enumerate(random.sample(table, len(table))):
                points[player] += beaten / (len(table) - 1)


def assert_all_seated(tables, ranked, table_size):
    assert sorted(player for table in tables for player in table) == sorted(ranked)
    assert sorted(map(len, tables), reverse=True) == table_sizes(len(ranked), table_size)


@pytest.mark.parametrize("table_size", TABLE_SIZES)
def test_any_number_is_drawn_to_even_tables(table_size):
    for players in range(2, 257):
        sizes = table_sizes(players, table_size)
        assert len(sizes) == min((players + table_size - 1) // table_size, players // 2)
        assert 2 <= min(sizes) <= max(sizes) <= min(sizes) + 1
        assert max(sizes) <= max(table_size, 3)
        tables = seat_round(range(players), [], table_size, Random(players))
        assert_all_seated(tables, range(players), table_size)


@pytest.mark.parametrize(("ranked", "table_size"), [([], 4), ([1], 4), ([1, 2], 1), ([1, 1], 2)])
def test_an_impossible_round_is_refused(ranked, table_size):
    with pytest.raises(ValueError, match="player"):
        seat_round(ranked, [], table_size, Random(0))


def test_the_first_round_can_be_drawn_any_way():
    draws = {str(seat_round(range(4), [], 2, Random(seed))) for seed in range(300)}
    assert len(draws) == 24


@pytest.mark.parametrize(
    ("players", "table_size"),
    [(2, 2), (3, 2), (4, 2), (6, 2), (7, 2), (8, 2), (7, 3), (9, 3), (8, 4), (10, 4), (11, 6)],
)
def test_small_rounds_are_the_best_of_all(players, table_size):
    for ranked, earlier, tables in rounds(players, table_size, 10):
        assert_all_seated(tables, ranked, table_size)
        if earlier:
            met = meetings(earlier)
            seatings = every_seating(ranked, table_sizes(players, table_size))
            assert faults(tables, ranked, met) == min(faults(s, ranked, met) for s in seatings)


@pytest.mark.parametrize(("players", "table_size"), [(9, 3), (12, 3), (16, 4), (20, 4), (25, 5)])
def test_the_only_round_without_a_repeat_is_found(players, table_size):
    random = Random(players)
    shuffled = random.sample(range(players), players)
    only = [sorted(shuffled[at : at + table_size]) for at in range(0, players, table_size)]
    earlier = sorted(set(combinations(range(players), 2)) - set(meetings(only)))
    tables = seat_round(range(players), earlier, table_size, random)
    assert sorted(map(sorted, tables)) == sorted(only)


def test_one_third_meeting_is_worse_than_any_number_of_second_ones():
    earlier = [[1, 2], [1, 2], [1, 3], [2, 4], [1, 4], [2, 3]]
    tables = seat_round([1, 2, 3, 4], earlier, 2, Random(0))
    assert list(map(set, tables)) == [{1, 3}, {2, 4}]


@pytest.mark.parametrize(
    ("players", "table_size", "count"),
    [(21, 2, 10), (30, 4, 5), (47, 3, 4), (64, 6, 4), (101, 5, 3), (255, 2, 3), (256, 4, 4)],
)
def test_nobody_meets_twice_where_there_is_room(players, table_size, count):
    for ranked, earlier, tables in rounds(players, table_size, count):
        assert_all_seated(tables, ranked, table_size)
        assert max(meetings(earlier + tables).values()) == 1


@pytest.mark.parametrize("table_size", TABLE_SIZES)
def test_strangers_sit_by_their_standings(table_size):
    ranked = Random(0).sample(range(240), 240)
    tables = seat_round(ranked, [[998, 999]], table_size, Random(0))
    assert list(map(set, tables)) == [
        set(ranked[at : at + table_size]) for at in range(0, 240, table_size)
    ]


@pytest.mark.parametrize("table_size", TABLE_SIZES)
def test_a_large_field_whose_neighbours_have_all_met_stays_near_its_standings(table_size):
    earlier = [range(at, at + table_size) for at in range(0, 240, table_size)]
    tables = seat_round(range(240), earlier, table_size, Random(0))
    assert not meetings(tables) & meetings(earlier)
    assert max(max(table) - min(table) for table in tables) < 2 * table_size**2


@pytest.mark.parametrize("seed", range(8))
def test_people_come_and_go(seed):
    random = Random(seed)
    table_size, pool = random.choice(TABLE_SIZES), range(2 ** (seed + 1))
    earlier = []
    for _ in range(3):
        ranked = random.sample(pool, random.randint(max(2, len(pool) // 2), len(pool)))
        tables = seat_round(ranked, earlier, table_size, random)
        assert_all_seated(tables, ranked, table_size)
        if earlier:
            leaders = [min(map(ranked.index, table)) for table in tables]
            assert leaders == sorted(leaders)
        begun = Counter(table[0] for table in earlier)
        assert all(begun[table[0]] == min(begun[player] for player in table) for table in tables)
        earlier += tables


@pytest.mark.parametrize("players", TABLE_SIZES)
def test_at_one_table_everyone_begins_in_turn(players):
    firsts = [tables[0][0] for _, _, tables in rounds(players, 6, 2 * players)]
    assert len(set(firsts[:players])) == len(set(firsts[players:])) == players


def test_those_who_sat_late_sit_early():
    first, second = (tables[0] for _, _, tables in rounds(6, 6, 2))
    assert all(second.index(a) > second.index(b) for a, b in pairwise(first))


@pytest.mark.parametrize(("players", "table_size"), [(13, 4), (70, 5)])
def test_the_same_luck_seats_the_same_rounds(players, table_size):
    assert list(rounds(players, table_size, 3)) == list(rounds(players, table_size, 3))
