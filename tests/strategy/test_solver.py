from dataclasses import replace

import numpy as np
import pytest

from games.engine import CLASSIC, PRESETS, Rules
from games.strategy.advisor import Advisor
from games.strategy.bots.steady import points_a_turn
from games.strategy.hypothetical import game_at
from games.strategy.reach import reach_of
from games.strategy.rolls import steps
from games.strategy.solving import solver, store
from games.strategy.solving.solver import (
    Unsolvable,
    is_solvable,
    one_turn_ahead,
    positions_in,
    solve,
)
from tests.strategy import plainly
from tests.strategy.games import RICH, SHORT


def shipped(name):
    return store.find(store.SHIPPED[name], None).table


@pytest.mark.parametrize(
    ("preset", "mine", "theirs", "chance"),
    [
        ("classic", 0, 0, 0.533743),
        ("simple", 0, 0, 0.536953),
        ("tavern", 0, 0, 0.557117),
        ("classic", 500, 0, 0.601926),
        ("classic", 6000, 8500, 0.112886),
        ("classic", 5000, 5000, 0.546719),
    ],
)
def test_win_chances_agree_with_a_separate_implementation(preset, mine, theirs, chance):
    assert shipped(preset)[steps(mine), steps(theirs)] == pytest.approx(chance, abs=2e-6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "mean", "first_wins"),
    [
        ({"full_house": 1500}, 779.419, 0.559283),
        ({"multiples": "plus_1000"}, 580.185, 0.554278),
        ({"dice_count": 5}, 307.412, 0.535563),
    ],
)
def test_house_rules_agree_with_a_separate_implementation(changes, mean, first_wins):
    rules = Rules(target=3000, **changes)
    assert points_a_turn(rules) == pytest.approx(mean, abs=0.001)
    assert solve(rules)[0, 0] == pytest.approx(first_wins, abs=1e-6)


@pytest.mark.parametrize(
    ("preset", "mean"),
    [
        ("classic", 543.314),
        ("simple", 446.571),
        ("boxed", 542.063),
        ("zilch", 620.855),
        ("tavern", 564.438),
    ],
)
def test_the_best_mean_points_a_turn(preset, mean):
    assert points_a_turn(PRESETS[preset]) == pytest.approx(mean, abs=0.001)


def test_the_best_chance_of_making_a_thousand():
    assert reach_of(CLASSIC).chance(np.array(steps(1000))) == pytest.approx(0.323541, abs=1e-6)


def test_a_short_game_solved_from_scratch_is_the_shipped_table():
    progress = []
    table = solve(SHORT, progress.append)
    assert abs(table - shipped("classic to 2500")).max() < 1e-6
    assert sum(progress) == positions_in(SHORT) == table.size


def test_a_table_is_the_same_in_small_batches(monkeypatch):
    rules = Rules(target=1000)
    whole = solve(rules)
    monkeypatch.setattr(solver, "_BATCH", 7)
    assert abs(solve(rules) - whole).max() < 1e-7


@pytest.mark.parametrize(
    "rules",
    [
        Rules(target=1500),
        Rules(target=1000, nothing=500, min_bank=300, ending="last_turn"),
        Rules(target=1000, must_roll_hot_dice=True, dice_count=5),
        # Nearly every turn is a farkel, so a slope's error counts many times over.
        replace(PRESETS["simple"], target=3000, opening=2000, min_bank=1000, dice_count=5),
    ],
)
def test_the_solvers_short_cuts_leave_every_equation_satisfied(rules):
    table = solve(rules)
    for theirs, column in enumerate(table.T):
        mine = np.arange(len(table))
        ahead = one_turn_ahead(rules, table, mine, np.full_like(mine, theirs))
        assert abs(ahead - column).max() < 5e-8


@pytest.mark.parametrize("name", store.SHIPPED)
def test_shipped_tables_satisfy_the_equations(name):
    table = shipped(name)
    last = len(table) - 1
    sample = np.random.default_rng(0).integers(0, len(table), (2, 300))
    mine, theirs = np.hstack([sample, [[0, 0, last, last], [0, last, 0, last]]])
    ahead = one_turn_ahead(store.SHIPPED[name], table, mine, theirs)
    assert abs(ahead - table[mine, theirs]).max() < 1e-6


@pytest.mark.parametrize(
    ("rules", "most"),
    [
        (Rules(target=1000, opening=400, min_bank=200, nothing=300, ending="sudden"), 1000),
        (Rules(target=1000, opening=2000, ending="sudden"), 2000),
        (Rules(target=1000, must_roll_hot_dice=True, ending="sudden"), 12_000),
        (Rules(target=1000, must_roll_hot_dice=True, dice_count=5, ending="last_turn"), 12_000),
    ],
)
def test_a_table_agrees_with_a_plain_calculation(rules, most):
    table = solve(rules)
    chase = plainly.chances_of_making(rules, most + rules.target)

    def start_of_turn(mine, theirs):
        def bank(total):
            if total < max(rules.min_bank, 0 if mine else rules.opening):
                return None
            if mine + total < rules.target:
                return 1 - table[steps(theirs), steps(mine + total)]
            return 1 if rules.ending == "sudden" else 1 - chase.get(mine + total - theirs + 50, 0)

        return plainly.rolling(rules, bank, 1 - table[steps(theirs), steps(mine)], most)[0]

    for mine, theirs in [(0, 0), (500, 0), (900, 950)]:
        solved = table[steps(mine), steps(theirs)]
        assert solved == pytest.approx(start_of_turn(mine, theirs), abs=1e-6)


def test_forced_hot_dice_cost_points_as_a_plain_calculation_says():
    rules = Rules(dice_count=5, must_roll_hot_dice=True)
    mean = plainly.rolling(rules, lambda total: total, 0, 15_000)[0]
    assert points_a_turn(rules) == pytest.approx(mean, abs=0.001)
    assert mean < points_a_turn(Rules(dice_count=5))


@pytest.mark.slow
def test_the_longest_turns_of_the_richest_rules_are_in_view(tmp_path):
    rules = replace(RICH, target=1000, dice_count=5)
    store.save(tmp_path, rules, solve(rules))
    chase = plainly.chances_of_making(rules, 60_050)
    hint = Advisor(tmp_path).hint(game_at(rules, [0, 60_000]))
    assert hint.exact
    assert hint.win_chance == pytest.approx(chase[60_050], abs=1e-8)
    assert hint.win_chance > 1e-4


def test_rules_can_lose_points_even_with_best_play():
    harsh = replace(PRESETS["simple"], three_ones=300, min_bank=1000, farkel_penalty=1000)
    assert points_a_turn(harsh) < 0


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"farkel_penalty": 500}, "farkel penalty"),
        ({"piggyback": True}, "piggyback"),
        *(({"ending": ending}, ending) for ending in ("equal_turns", "exact", "rounds")),
    ],
)
def test_some_rules_cannot_be_solved_and_never_use_a_table(changes, cause, tmp_path):
    rules = replace(SHORT, **changes)
    assert not is_solvable(rules)
    with pytest.raises(Unsolvable, match=cause):
        solve(rules)
    store.save(tmp_path, rules, shipped("classic to 2500"))
    assert not Advisor(tmp_path).hint(game_at(rules, [0, 0])).exact
