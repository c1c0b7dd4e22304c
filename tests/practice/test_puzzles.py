import pytest

from games.engine import CLASSIC, Bank
from games.models import Question
from games.practice import puzzles
from games.practice.problems import Problem, code_of
from games.runtime.advice_limits import THINKING_MS
from games.strategy.hypothetical import game_at


def test_the_advice_route_agrees_that_each_puzzles_obvious_move_is_wrong(db, client):
    for number in range(1, 13):
        question = puzzles.puzzle(number, "")
        problem = Problem.of(question)
        position = {
            "scores": [standing.score for standing in problem.game.standings],
            "turn_points": problem.turn.points,
            "dice": problem.turn.dice,
        }
        advice = client.post("/api/advice", position, "application/json").json()
        best = advice["best"]["type"] + "".join(map(str, advice["best"]["keep"]))
        assert (advice["exact"], best) == (True, code_of(problem.best))
        assert advice["win_chance"] - dict(question.worths)[question.tempting] > 0.0049


def test_no_one_sort_of_answer_is_always_right():
    problems = [puzzles.make(number) for number in range(1, 13)]
    sorts = {(type(p.best) is Bank, p.best.keep == p.game.keeps()[0].dice) for p in problems}
    assert {(True, True), (False, True), (False, False)} <= sorts


@pytest.mark.parametrize(
    ("score", "points", "dice", "obvious"),
    [
        (1000, 0, (1, 5, 2, 3, 3, 4), "roll15"),
        (1000, 300, (1, 2, 3), "bank1"),
        (0, 300, (1, 2, 3), "roll1"),
        (1000, 900, (1, 5), "roll15"),
        (9900, 0, (1, 2, 3, 3, 4, 6), "bank1"),
    ],
)
def test_the_obvious_move_keeps_the_most_and_banks_by_a_rule_of_thumb(score, points, dice, obvious):
    assert code_of(puzzles.obvious_move(game_at(CLASSIC, [score, 0], points, dice))) == obvious


def test_only_a_puzzle_that_is_yet_to_be_made_is_limited(newcomer):
    page = newcomer.get()
    THINKING_MS.charge("127.0.0.1", 10**6)
    assert newcomer.get().status_code == 200
    newcomer.answer(page, right=True)
    assert (newcomer.get().status_code, Question.objects.count()) == (429, 1)
