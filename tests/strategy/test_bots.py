from dataclasses import replace

import pytest

from games.engine import CLASSIC, PRESETS, Bank, Roll, Rules, Standing, start
from games.strategy.bots.arena import WinRate, contest, play_out
from games.strategy.bots.levels import bot_move
from games.strategy.bots.stand_in import stand_in_move
from games.strategy.hypothetical import game_at
from games.strategy.seeded_dice import SeededDice
from tests.engine.positions import faces
from tests.strategy.games import ADVISOR, SHORT


def move(level, scores, turn_points, dice, rules=CLASSIC):
    return bot_move(game_at(rules, scores, turn_points, faces(dice)), level, ADVISOR)


def test_easy_takes_every_scoring_die_where_steady_leaves_some():
    assert move("easy", [500, 500], 0, "152366") == Roll(0, (1, 5))
    assert move("steady", [500, 500], 0, "152366") == Roll(0, (1,))


def test_easy_will_not_risk_a_big_turn_on_hot_dice():
    assert move("easy", [500, 500], 900, "15") == Bank(0, (1, 5))
    assert move("steady", [500, 500], 900, "15") == Roll(0, (1, 5))


def test_only_expert_takes_risks_because_the_game_is_nearly_lost():
    assert isinstance(move("steady", [3000, 9500], 400, "1234"), Bank)
    assert isinstance(move("expert", [3000, 9500], 400, "1234"), Roll)
    assert isinstance(move("expert", [3000, 3000], 400, "1234"), Bank)


@pytest.mark.parametrize("level", ["easy", "steady", "expert"])
def test_in_a_last_turn_bots_chase_the_leader_and_then_stop(level):
    assert isinstance(move(level, [8000, 10000], 1000, "12", PRESETS["boxed"]), Roll)
    assert isinstance(move(level, [8000, 10000], 2000, "15", PRESETS["boxed"]), Bank)


@pytest.mark.parametrize(
    ("rules", "seats"),
    [(SHORT, 2), (SHORT, 4), (replace(SHORT, piggyback=True), 3), (Rules(ending="rounds"), 1)],
)
def test_expert_makes_the_move_that_the_advisor_puts_first(rules, seats):
    for seed in range(3):
        game = start(rules, seats, 0).game
        for step in play_out(game, ["easy"] * seats, ADVISOR, SeededDice(seed)):
            assert bot_move(game, "expert", ADVISOR) == ADVISOR.options(game)[0].move
            game = step.game


@pytest.mark.parametrize("scores", [[9950, 0, 0], [0, 0, 60_000]])
def test_expert_follows_the_advisor_where_moves_are_all_but_equal(scores):
    game = game_at(CLASSIC, scores, 9000, faces("111552"))
    assert bot_move(game, "expert", ADVISOR) == ADVISOR.options(game)[0].move


def test_steady_banks_sooner_with_a_penalty_looming():
    game = game_at(PRESETS["zilch"], [500, 500], 600, faces("12346"))
    at_risk = replace(game, standings=(Standing(500, True, farkels_running=2), game.standings[1]))
    assert isinstance(bot_move(game, "steady", ADVISOR), Roll)
    assert isinstance(bot_move(at_risk, "steady", ADVISOR), Bank)


def test_a_stand_in_banks_what_steady_would_risk_but_chases_in_a_last_turn():
    assert isinstance(move("steady", [500, 500], 100, "15236"), Roll)
    assert stand_in_move(game_at(CLASSIC, [500, 500], 100, faces("15236"))) == Bank(0, (1, 5))
    assert isinstance(stand_in_move(game_at(PRESETS["boxed"], [500, 10000], 900, (1, 2))), Roll)


@pytest.mark.parametrize("rivals", [1, 3])
def test_steady_beats_easy(rivals):
    steady, easy = contest(CLASSIC, ["steady", *["easy"] * rivals], 100, ADVISOR)
    assert steady.wins + easy.wins == 100
    assert steady.interval[0] > steady.fair_share == 1 / (rivals + 1)


def test_a_contest_is_repeatable():
    first, again, other = (
        contest(SHORT, ["easy", "steady"], 40, ADVISOR, seed) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_interval_is_wilsons():
    assert WinRate("easy", 10, 100, 0.5).interval == pytest.approx((0.0552, 0.1744), abs=1e-4)
