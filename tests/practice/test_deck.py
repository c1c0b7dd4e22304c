"""What is asked when, and what counts."""

import pytest

from farkelsite.accounts.models import Player
from games.models import Answer, Card, Career, Question, SearchedGame
from games.players.account_changes import delete_account
from games.players.export import data_of
from games.practice.deck import AFTER_RIGHT, AFTER_WRONG, Progress
from games.practice.problems import Problem, code_of
from tests.practice.learner import Learner, played
from tests.support.accounts import PASSWORD, accounts, log_in, sign_up
from tests.support.direct import run_jobs, tables


def test_looking_makes_no_player_and_the_first_answer_makes_one_with_no_name(newcomer):
    page = newcomer.get()
    assert not Player.objects.exists()
    assert "That’s the best move" in newcomer.answer(page, right=True).text
    assert Player.objects.get().nameless
    assert newcomer.progress == Progress(answers=1, right=1, mastered=1, recent=(True,))


def test_a_wrong_answer_is_shown_beside_the_best_with_its_cost_and_the_reason(newcomer):
    page = newcomer.get()
    assert page.context["board"]["turn"].dice == (1, 2, 2, 6, 5, 3)
    verdict = newcomer.send(page, "bank15").context["verdict"]
    assert [(m["label"], m["keep"], m["action"], m["cost"]) for m in verdict["moves"]] == [
        ("Best", (1,), "Roll 5 dice", None),
        ("Your move", (1, 5), "Bank 150", "Gave up 2.4% of a win"),
    ]
    assert "86% against 83%" in verdict["reason"]


@pytest.mark.parametrize(("cost", "right"), [(0.0009, True), (0.0011, False)])
def test_a_move_within_a_hair_of_the_best_is_right(newcomer, cost, right):
    page = newcomer.get()
    worths = dict(page.context["question"].worths)
    worths["roll5"] = worths["roll1"] - cost
    Question.objects.update(worths=list(worths.items()))
    assert ("As good as the best" in newcomer.send(page, "roll5").text) == right
    assert newcomer.progress.right == right


def test_what_was_wrong_comes_back_until_it_has_been_right_twice_running(ada, clock):
    def comes_back():
        """Among the next few questions."""
        for _ in range(2):
            if (page := ada.get()).context["question"] == missed:
                return page
            ada.answer(page, right=True)
        return None

    missed = ada.answer_next(right=False)
    pauses = {True: AFTER_RIGHT, False: AFTER_WRONG}
    pause = AFTER_WRONG
    for right in (True, False, True, True):
        clock.pass_by(pause.total_seconds() - 1)
        assert not comes_back()
        clock.pass_by(1)
        verdict, pause = ada.answer(comes_back(), right=right), pauses[right]
    assert "Mastered: it won’t be asked again" in verdict.text
    clock.pass_by(100 * AFTER_RIGHT.total_seconds())
    assert not comes_back()
    assert ada.progress.learning == 0


def test_own_mistakes_come_costliest_first_with_a_puzzle_after_every_two(ada, abc):
    played(*abc[:2])
    ada.once_searched()
    asked = [ada.answer_next(right=True) for _ in range(4)]
    assert [question.puzzle for question in asked] == [None, None, 1, None]
    costs = sorted(Question.objects.filter(puzzle=None).values_list("cost", flat=True))
    assert [question.cost for question in asked if not question.puzzle] == costs[:-4:-1]


def test_a_page_that_is_sent_again_counts_once_however_much_later(ada, clock):
    page, other_device = ada.get(), Learner(ada.player)
    same_page = other_device.get()
    assert "Not counted" not in ada.answer(page, right=False).text
    assert "Not counted" in ada.answer(page, right=True).text
    clock.pass_by(AFTER_WRONG.total_seconds())
    assert "Not counted" in other_device.answer(same_page, right=True).text
    assert ada.progress == Progress(answers=1, learning=1, recent=(False,))


@pytest.mark.parametrize("move", ["", "roll", "take", "bank2", "roll11", "<b>", "roll1\x00"])
def test_a_move_that_cannot_be_made_is_refused_and_leaves_nothing(newcomer, move):
    reply = newcomer.send(newcomer.get(), move)
    assert (reply.status_code, "Nothing was counted" in reply.text) == (400, True)
    assert not Player.objects.exists()


def test_odd_addresses_find_nothing(ada):
    question = ada.answer_next(right=True)
    assert ada.get(f"/practice/{question.pk}/bank2").status_code == 404
    assert ada.client.post(f"/practice/{10**30}").status_code == 404
    for path in (f"/practice/{10**30}/roll1", f"/practice/{question.pk}"):
        assert ada.get(path).url == "/practice"


def test_the_verdict_is_not_shown_before_the_answer(ada, newcomer):
    question = ada.get().context["question"]
    address = f"/practice/{question.pk}/{code_of(Problem.of(question).best)}"
    assert ada.get(address).url == newcomer.get(address).url == "/practice"


def test_progress_follows_a_guest_who_signs_up(newcomer):
    newcomer.answer_next(right=False)
    sign_up(newcomer.client, "Dora")
    assert Answer.objects.get().player.username == "Dora"
    assert newcomer.progress.learning == 1


def test_logging_in_joins_two_decks_and_keeps_every_answer(ada, abc):
    [dora] = accounts("Dora", password=PASSWORD)
    Learner(dora).answer_next(right=True)
    ada.answer_next(right=False)
    played(*abc[:2])
    ada.answer(ada.once_searched(), right=True)
    mistakes = Question.objects.filter(puzzle=None).count()
    log_in(ada.client, "Dora")
    ada.once_searched()
    assert ada.progress == Progress(3, 2, 1, mistakes, (True, False, True))
    assert {card.player for card in Card.objects.all()} == {dora}


def test_practice_is_in_the_download_goes_on_deletion_and_is_in_no_total(abc):
    [dora] = accounts("Dora")
    table, learner = played(dora, abc[0]), Learner(dora)
    page = learner.once_searched()
    totals = list(Career.objects.values())
    learner.answer(page, right=False)
    assert list(Career.objects.values()) == totals
    question, data = page.context["question"], data_of(dora)
    [answer] = data["practice_answers"]
    assert (answer["table"], answer["move"], answer["right"]) == (
        table.code,
        question.tempting,
        False,
    )
    assert len(data["practice_cards"]) == learner.progress.learning > 0
    played(dora, abc[0])
    learner.get()
    delete_account(tables(), dora)
    run_jobs()
    assert not any(model.objects.exists() for model in (Answer, Card, SearchedGame))
