import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    CLASSIC,
    PRESETS,
    Abandon,
    Bank,
    Resign,
    Roll,
    Rules,
    Standing,
    WrongStatus,
    apply,
    legal_keeps,
    legal_moves,
    start,
)
from games.engine.game import fewest_seats
from games.engine.scoring import ways_to_roll
from games.strategy.bots.levels import LEVELS, bot_move
from games.strategy.bots.stand_in import stand_in_move
from games.strategy.hypothetical import game_at
from games.strategy.plan import Plan
from games.strategy.position import Position
from games.strategy.seeded_dice import SeededDice
from games.strategy.solving import store
from games.wording.moves import hint_reason
from tests.engine.positions import FARKEL, Loaded, Play, faces
from tests.engine.strategies import rule_sets
from tests.strategy.games import ADVISOR


def chances(game):
    return ADVISOR.win_chances(game).by_seat


def hint(scores, turn_points, dice, rules=CLASSIC):
    return ADVISOR.hint(game_at(rules, scores, turn_points, faces(dice)))


def test_chances_are_by_seat_whoever_moves():
    assert chances(Play(0, 500, first=1).game) == pytest.approx((0.398074, 0.601926), abs=1e-5)


def test_a_last_turn_is_won_by_passing_the_leader():
    assert hint([9050, 10000], 0, "").win_chance == pytest.approx(0.323541, abs=1e-6)
    assert hint([9050, 10000], 900, "523", PRESETS["boxed"]).move == Roll(0, (5,))
    assert hint([9050, 10000], 900, "123")[:2] == (Bank(0, (1,)), 1)


def test_rolling_on_past_the_target_is_right_only_with_a_rival_close_behind():
    assert isinstance(hint([9950, 9900], 0, "123466").move, Roll)
    assert isinstance(hint([9950, 500], 200, "1234").move, Bank)


def test_a_poorer_keep_can_be_best():
    assert hint([9250, 9800], 650, "1534").move == Bank(0, (5,))


def test_a_huge_turn_is_judged_like_any_other():
    assert hint([0, 100_000], 99_900, "123").win_chance == pytest.approx(
        hint([9000, 10000], 900, "123").win_chance
    )


@pytest.mark.parametrize(
    ("scores", "turn_points", "dice", "reason"),
    [
        ([0, 0], 0, "", r"Roll the dice: 53% to win$"),
        (
            [500, 500],
            0,
            "152346",
            r"Keep all six and roll six: wins \d+% against \d+% for banking$",
        ),
        ([500, 500], 0, "152366", r"Keep only the 1 and roll five: .* for keeping one 1 \+ one 5$"),
        ([500, 500], 900, "55", r"Keep two 5s and roll six: "),
        ([500, 500], 900, "153", r"Keep one 1 \+ one 5 and bank 1,050: .* the 1 and rolling on$"),
        (
            [500, 500],
            900,
            "123",
            r"Keep the 1 and bank 1,000: wins 6\d% against 5\d% for rolling on$",
        ),
        ([0, 0], 0, "152366", r"Keep only the 1 and roll five: .* for keeping "),
        ([0, 0, 0], 0, "", r"Roll the dice: 3\d% to win \(an estimate\)$"),
    ],
)
def test_a_hint_gives_its_reason(scores, turn_points, dice, reason):
    game = game_at(CLASSIC, scores, turn_points, faces(dice))
    assert re.match(reason, hint_reason(game, ADVISOR.hint(game)))


@pytest.mark.parametrize(
    ("turn_points", "dice", "picked", "rival", "words"),
    [
        (0, "152366", "5", Roll(0, (5,)), "for keeping only the 5"),
        (0, "111523", "1", Roll(0, (1,)), "for keeping only the 1 and rolling on"),
        (2000, "1534", "5", Bank(0, (5,)), "for keeping only the 5"),
        (900, "555", "55", Bank(0, (5, 5)), "for keeping only two 5s and banking"),
        # The best dice, dice that do not score, and dice that were not rolled.
        *((0, "152366", d, Roll(0, (1, 5)), "one 1 + one 5") for d in ("1", "16", "444")),
    ],
)
def test_a_hint_is_compared_with_the_dice_picked(turn_points, dice, picked, rival, words):
    game = game_at(CLASSIC, [500, 500], turn_points, faces(dice))
    advice = ADVISOR.hint(game, faces(picked))
    assert (advice.move, advice.rival.move) == (ADVISOR.hint(game).move, rival)
    assert hint_reason(game, advice).endswith(words)


@pytest.mark.parametrize("turn_points", [0, 400, 2000])
@pytest.mark.parametrize("count", range(1, 7))
def test_the_tempting_move_throws_no_points_away_for_nothing(turn_points, count):
    for roll in combinations_with_replacement(range(1, 7), count):
        if not (keeps := legal_keeps(CLASSIC, roll)):
            continue
        advice = ADVISOR.hint(game_at(CLASSIC, [500, 500], turn_points, roll))
        other = advice.rival.move
        as_good = [k for k in keeps if isinstance(other, Bank) or len(k.dice) == len(other.keep)]
        assert other != advice.move
        assert other.keep == as_good[0].dice
        assert keeps[0].dice in (advice.move.keep, other.keep)


@pytest.mark.parametrize(
    "game",
    [
        game_at(CLASSIC, [3000, 4000], 300, faces("1246")),
        game_at(CLASSIC, [9000, 9500, 7000], 300, faces("1246")),
        game_at(CLASSIC, [9000, 9500, 9800, 10100], 900, faces("1246")),
        game_at(Rules(ending="exact"), [9400, 9500, 7000], 300, faces("1246")),
        game_at(Rules(ending="rounds", piggyback=True), [900, 500, 700], 300, faces("1246")),
    ],
)
def test_every_seats_chance_before_a_roll_is_the_mean_of_those_after(game):
    move, mean = Roll(0, (1,)), 0
    for roll in combinations_with_replacement(range(1, 7), 3):
        after = apply(game, move, Loaded("".join(map(str, roll)))).game
        then = chances(after) if after.turn.dice else ADVISOR.after_farkel(game)
        mean += ways_to_roll(roll) / 216 * np.array(then)
    option = next(option for option in ADVISOR.options(game) if option.move == move)
    assert option.by_seat == pytest.approx(mean, abs=1e-5)


def test_the_estimate_is_close_to_the_solved_game():
    table = store.find(CLASSIC, None).table
    for mine, theirs in np.random.default_rng(0).integers(10, 200, (60, 2)).tolist():
        position = Position.of(game_at(CLASSIC, [50 * mine, 50 * theirs]), 0)
        estimate = Plan(position, None, 0).before_roll(0, 6)[0]
        assert estimate == pytest.approx(table[mine, theirs], abs=0.03)


def test_among_equals_the_earlier_player_is_favoured():
    by_seat, exact = ADVISOR.win_chances(Play(0, 0, 0, 0, first=2).game)
    assert not exact
    assert 0.3 > by_seat[2] > by_seat[3] > by_seat[0] > by_seat[1] > 0.2


def test_a_looming_penalty_lowers_the_chance():
    game = game_at(PRESETS["zilch"], [5000, 5000])
    at_risk = replace(game, standings=(Standing(5000, True, farkels_running=2), game.standings[1]))
    assert chances(at_risk)[0] < chances(game)[0] - 0.005


def test_two_left_after_a_resignation_are_solved():
    by_seat, exact = ADVISOR.win_chances(Play(5000, 9000, 5000).do(Resign(1)).game)
    assert exact
    assert by_seat == pytest.approx((0.546719, 0, 0.453281), abs=1e-5)


@pytest.mark.parametrize(("mover_scored_at", "mover_leads"), [(1, True), (3, False)])
def test_a_tie_in_the_last_round_goes_to_whoever_scored_first(mover_scored_at, mover_leads):
    standings = (Standing(5000, True, scored_at=mover_scored_at), Standing(5000, True, scored_at=2))
    game = replace(Play(0, 0).game, standings=standings, last_round=(0,))
    assert ADVISOR.after_farkel(game) == chances(apply(game, Roll(0), Loaded(FARKEL)).game)
    assert (chances(game)[0] == pytest.approx(1)) == mover_leads


def test_a_last_round_goes_on_after_its_leader_resigns():
    play = Play(9500, 4000, 5000).roll("555236").bank("555").do(Resign(0))
    by_seat, exact = ADVISOR.win_chances(play.game)
    assert not exact
    assert 0 < by_seat[1] < 0.323541
    assert chances(play.roll(FARKEL).game) == pytest.approx((0, 0, 1))


def test_a_game_that_is_over_has_no_moves():
    won, left = Play(0, 0).do(Resign(0)).game, Play(0, 0).do(Abandon("idle")).game
    assert ADVISOR.win_chances(won) == ((0, 1), True)
    assert ADVISOR.win_chances(left) == ((0.5, 0.5), False)
    assert ADVISOR.options(won) == []
    with pytest.raises(WrongStatus):
        ADVISOR.hint(won)


def test_threads_get_the_same_answers():
    games = [game_at(CLASSIC, [50 * n, 3000, 4000]) for n in range(10, 20)] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(chances, games)) == [chances(game) for game in games]


@pytest.mark.slow
@settings(max_examples=12, deadline=None, derandomize=True)
@given(rule_sets, st.integers(1, 8), st.integers(0, 1000))
def test_any_game_has_chances_and_legal_moves(rules, seats, seed):
    random, dice, seats = Random(seed), SeededDice(seed), max(seats, fewest_seats(rules))
    lowest = -8000 if rules.farkel_penalty else 0
    scores = [
        random.choice([lowest, 0, rules.target - 200, rules.target - 50]) for _ in range(seats)
    ]
    standings = tuple(Standing(score, on_board=score > 0) for score in scores)
    game = replace(start(rules, seats, 0).game, standings=standings)
    for _ in range(40):
        by_seat = chances(game)
        if not game.seats_from(0):
            break
        assert sum(by_seat) == pytest.approx(1)
        assert min(by_seat) >= 0
        assert not any(by_seat[seat] for seat in game.resigned)
        if game.turn is None:
            break
        moves = [bot_move(game, level, ADVISOR) for level in LEVELS]
        moves += [stand_in_move(game), ADVISOR.hint(game).move]
        assert set(moves) <= set(legal_moves(game))
        resignation = Resign(random.choice(game.seats_from(0)))
        game = apply(
            game, resignation if random.random() < 0.05 else random.choice(moves), dice
        ).game
