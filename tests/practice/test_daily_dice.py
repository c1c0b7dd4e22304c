"""No question shows a roll of a daily game that the caller has not made."""

import re
from random import Random

from games.models import Question
from games.practice.problems import Problem
from tests.daily.conftest import noon  # noqa: F401
from tests.daily.playing import TODAY, begin, play_at_random
from tests.practice.learner import Learner


def rolls_in(table):
    return {tuple(event["dice"]) for event in table.events if event["type"] == "rolled"}


def test_a_daily_games_mistakes_are_asked_in_points_and_only_of_its_player(ada, abc, newcomer):
    table = play_at_random(begin(ada.player), ada.player, Random(1))
    again = f"/t/{table.code}/again"
    assert f'href="{again}"' in ada.get(f"/daily/{TODAY}").text
    page = ada.once_searched(again)
    verdict = ada.answer(page, right=False)
    assert " points" in verdict.context["verdict"]["moves"][1]["cost"]
    assert re.search(r"Turn \d+ of 10", page.text)
    mistakes = Question.objects.filter(table=table.code)
    assert {Problem.of(question).turn.dice for question in mistakes} <= rolls_in(table)

    # Ben has made one roll, and Cleo has finished, but with other keeps.
    ben, cleo = Learner(abc[1]), Learner(abc[2])
    begin(ben.player).move()
    play_at_random(begin(cleo.player), cleo.player, Random(2))
    assert [other.get(again).status_code for other in (ben, newcomer)] == [403, 403]
    assert "Not your game" in cleo.get(again).text
    for other in (ben, cleo, newcomer):
        other.once_searched()
        assert all(other.answer_next(right=True).table_id != table.code for _ in range(3))
        assert other.answer(page, right=True).status_code == 404
        assert other.get(verdict.request["PATH_INFO"]).url == "/practice"


def test_an_unfinished_game_gives_no_hint_and_a_resigned_one_only_its_own_rolls(ada):
    table = begin(ada.player)
    for _ in range(12):
        table.move()
    assert ada.get(f"/t/{table.code}/again").url == f"/t/{table.code}"
    assert ada.once_searched().context["question"].puzzle == 1
    table.do(ada.player, "resign")
    page = ada.once_searched()
    assert page.context["question"].table_id == table.code
    shown = {Problem.of(q).turn.dice for q in Question.objects.filter(table=table.code)}
    assert shown <= rolls_in(table)
    assert table.state.table.secret not in page.text + ada.answer(page, right=True).text
