"""A game's costly decisions, tried again."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.analysis.reviews import REVIEWED_EVENTS
from games.engine import PRESETS, Rules
from games.models import Answer, Card, Job, Question, Review
from games.practice import mistakes
from games.practice.problems import Problem
from games.tables.commands.from_the_site import EndByOperator
from tests.practice.learner import SHORT, Learner, played
from tests.support.direct import Direct, run_jobs

ALONE = Rules(ending="rounds", rounds=6, opening=0)
EXACT = Rules(target=2500, ending="exact", dice_count=5, must_roll_hot_dice=True)
PIGGYBACK = Rules(ending="rounds", rounds=6, opening=0, piggyback=True)


def go_through(learner, table, *, right):
    """Each question's page and its verdict's, and then the last page."""
    pages, page = [], learner.once_searched(f"/t/{table.code}/again")
    while "question" in page.context:
        pages.append((page, verdict := learner.answer(page, right=right)))
        page = learner.get(verdict.context["next_url"])
    return pages, page


@pytest.mark.parametrize(
    ("rules", "people", "hair"),
    [
        (SHORT, 2, 0.001),
        (replace(PRESETS["zilch"], target=4000), 3, 0.001),
        (EXACT, 2, 0.001),
        (PIGGYBACK, 2, 0.001),
        (ALONE, 1, 5),
    ],
)
def test_each_costly_decision_in_the_review_is_asked_as_it_stood(ada, abc, rules, people, hair):
    table = played(*abc[:people], rules=rules, max_seats=people)
    pages, summary = go_through(ada, table, right=True)
    made = Review.objects.get().codes["seats"][0]["decisions"]
    costly = {decision["n"]: decision for decision in made if decision.get("cost", 0) > hair}
    assert sorted(page.context["question"].event for page, _ in pages) == list(costly) != []
    for page, verdict in pages:
        question, turn = page.context["question"], page.context["board"]["turn"]
        problem, decision = Problem.of(question), costly[question.event]
        assert (list(turn.dice), turn.points) == (decision["dice"], decision["points"])
        cost = problem.cost(problem.move(question.tempting))
        assert cost == pytest.approx(decision["cost"], abs=1e-4)
        best, in_game = verdict.context["verdict"]["moves"]
        assert (list(best["keep"]), in_game["label"]) == (decision["best"][1], "In the game")
        assert ("point" in in_game["cost"], "%" in in_game["cost"]) == (people == 1, people > 1)
        assert ("estimates" in verdict.text) == (not Review.objects.get().codes["exact"])
    assert f"{len(pages)} of {len(pages)} put right" in summary.text
    assert any('id="take"' in page.text for page, _ in pages) == rules.piggyback


def test_it_resumes_where_it_was_left_and_going_back_counts_nothing(ada, abc):
    again = f"/t/{played(*abc[:2]).code}/again"
    ada.answer(ada.once_searched(again), right=False)
    assert "Decision 2 of" in ada.get(again).text
    verdict = ada.answer(ada.get(f"{again}?n=1"), right=True)
    assert ("Not counted" in verdict.text, "the best move" in verdict.text) == (True, True)
    assert [answer.right for answer in Answer.objects.all()] == [False]
    for n in ("0", "-1", "99", "²", ""):
        assert "0 of " in ada.get(f"{again}?n={n}").text


def test_nobody_is_asked_or_shown_the_decisions_of_another(ada, abc, newcomer):
    table = played(*abc[:2])
    page = ada.once_searched(f"/t/{table.code}/again")
    ada.answer(page, right=False)
    question, ben, cleo = page.context["question"], Learner(abc[1]), Learner(abc[2])
    pages, _ = go_through(ben, table, right=True)
    assert {page.context["board"]["turn"].seat for page, _ in pages} == {1}
    for other in (cleo, newcomer):
        assert "Not your game" in other.once_searched(f"/t/{table.code}/again").text
        assert other.once_searched().context["question"].puzzle == 1
    for other in (ben, cleo, newcomer):
        assert other.answer(page, right=True).status_code == 404
        assert other.get(f"/practice/{question.pk}/{question.tempting}").url == "/practice"


def test_someone_else_on_the_same_device_makes_their_own_mistakes(ada, abc):
    table = Direct.seated(abc[0], rules=SHORT)
    table.do(abc[0], "add_local", name="Ben")
    pages, _ = go_through(ada, table.start().play_out(), right=True)
    assert {page.context["board"]["turn"].seat for page, _ in pages} == {0}


def test_games_with_nothing_to_ask_say_why(ada, abc):
    table = Direct.seated(*abc[:2]).start()
    assert ada.get(f"/t/{table.code}/again").url == f"/t/{table.code}"
    assert not ada.get().context["searching"]
    table.do(abc[1], "resign")
    assert "cost enough to matter" in ada.once_searched(f"/t/{table.code}/again").text
    pad = Direct.seated(*abc[:2], kind="pad").start()
    pad.do(abc[0], "end")
    assert "score pad" in ada.get(f"/t/{pad.code}/again").text
    assert not ada.get().context["searching"]
    assert ada.get("/t/22222222/again").status_code == 404


def test_a_waiting_room_that_closed_is_not_one_of_the_latest_games(ada, abc, monkeypatch):
    monkeypatch.setattr(mistakes, "LATEST_GAMES", 1)
    game = played(*abc[:2])
    Direct.seated(abc[0]).send(EndByOperator())
    ada.get()
    assert [job.arguments["code"] for job in Job.objects.all()] == [game.code]


def test_a_guests_games_are_searched_in_jobs_a_few_at_a_time_once_they_come(ada, abc, monkeypatch):
    monkeypatch.setattr(mistakes, "_GAMES_AT_ONCE", 1)
    monkeypatch.setattr(mistakes, "LATEST_GAMES", 2)
    _, older, newest = (played(*abc[:2]).code for _ in range(3))
    assert not run_jobs()
    for code in (newest, older):
        assert [ada.get().context["searching"] for _ in range(2)] == [True, True]
        assert [job.arguments["code"] for job in Job.objects.all()] == [code]
        assert not Review.objects.filter(table=code).exists()
        run_jobs()
    page = ada.get()
    assert (page.context["searching"], "From one of your games" in page.text) == (False, True)
    assert {card.question.table_id for card in Card.objects.all()} == {older, newest}


def test_searching_twice_makes_each_card_once(ada, abc):
    table = played(*abc[:2])
    ada.answer(ada.once_searched(), right=True)
    before = list(Card.objects.values()), Question.objects.count()
    mistakes.find_mistakes.enqueue(code=table.code, player=str(ada.player.pk))
    run_jobs()
    assert (list(Card.objects.values()), Question.objects.count()) == before


def test_over_the_limit_on_reviews_there_are_still_puzzles(ada, abc):
    table = played(*abc[:2])
    REVIEWED_EVENTS.charge("127.0.0.1", 10**6)
    assert ada.get(f"/t/{table.code}/again").status_code == 429
    assert (ada.get().context["question"].puzzle, Job.objects.count()) == (1, 0)


def test_a_question_takes_as_many_queries_after_many_games_as_after_one(ada, abc):
    counts = []
    for games in (1, 3):
        for _ in range(games):
            played(*abc[:2])
        ada.once_searched()
        with CaptureQueriesContext(connection) as queries:
            ada.get()
        counts.append(len(queries))
        for _ in range(3):
            ada.answer_next(right=False)
    assert counts[0] == counts[1] <= 18
