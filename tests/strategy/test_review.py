import json
import re
from types import SimpleNamespace

import pytest

from games.analysis.review_format import FORMAT, as_codes
from games.engine import CLASSIC, PRESETS, Abandon, Bank, Join, Resign, Roll, Rules, apply, replay
from games.strategy.bots.arena import play_out
from games.strategy.reviewing.review import Review, review
from games.strategy.reviewing.verdicts import CHANCE, luck_share, mark_for, verdict_on
from games.strategy.seeded_dice import SeededDice
from games.wording.reviews import review_in_words
from games.wording.summaries import seat_in_words, sum_up
from tests.engine.positions import Play
from tests.strategy.games import ADVISOR, SHORT, recorded


def accounted_for(seat):
    return seat.start + seat.luck - seat.errors + seat.gifts + seat.other


def in_words(rules, seat):
    stored = json.dumps(as_codes(Review(exact=True, moments=(), seats=(seat,))))
    return review_in_words(rules, json.loads(stored))["seats"][0]


def cut_short(rules, events, steps, action):
    story = list(replay(rules, events))[:steps]
    ending = apply(story[-1].game, action, None).events
    return [event for step in story for event in step.events] + ending


@pytest.mark.parametrize("rules", [CLASSIC, PRESETS["simple"], PRESETS["boxed"], PRESETS["tavern"]])
@pytest.mark.parametrize("seed", range(3))
def test_the_starting_chance_plus_all_luck_and_errors_is_the_result(rules, seed):
    events = recorded(rules, ["easy", "steady"], seed)
    found = review(rules, events, ADVISOR)
    a, b = found.seats
    assert found.exact
    assert a.errors > 0
    assert a.result == (events[-1]["seat"] == 0)
    total = a.start + a.own_luck - b.own_luck - a.errors + b.errors
    assert total == pytest.approx(a.result, abs=1e-5)


@pytest.mark.parametrize(("rules", "seats"), [(CLASSIC, 2), (SHORT, 4), (PRESETS["zilch"], 2)])
def test_experts_own_games_show_no_errors(rules, seats):
    for seat in review(rules, recorded(rules, ["expert"] * seats, 0), ADVISOR).seats:
        assert seat.decisions
        assert seat.errors == 0
        assert seat.costliest == ()
        assert not any(decision["reason"] for decision in in_words(rules, seat)["decisions"])


def test_an_estimated_game_adds_up_too_and_says_that_it_is_one():
    found = review(SHORT, recorded(SHORT, ["easy"] * 3, 1), ADVISOR)
    assert not found.exact
    for seat in found.seats:
        assert accounted_for(seat) == pytest.approx(seat.result, abs=1e-6)
        assert abs(seat.other) < 0.1
        assert "about" in seat_in_words(SHORT, as_codes(found), seat.seat, None)["summary"]


def test_moments_and_decisions_point_at_their_events():
    events = recorded(CLASSIC, ["easy", "easy"], 4)
    found = review(CLASSIC, events, ADVISOR)
    assert [m.n for m in found.moments] == [s.events[-1]["n"] for s in replay(CLASSIC, events)]
    for seat in found.seats:
        costs = sorted((decision.cost for decision in seat.decisions), reverse=True)
        assert [decision.cost for decision in seat.costliest] == costs[:3]
        for decision in seat.decisions:
            event = events[decision.n]
            assert (event["seat"], tuple(event["dice"])) == (seat.seat, decision.played.keep)


def test_an_error_is_judged_before_the_next_roll():
    def story(next_roll):
        play = Play(0, 0)
        return [*play.events, *play.roll("111523").events, *play.roll(next_roll, "5").events]

    lucky, unlucky = (review(CLASSIC, story(d), ADVISOR).seats[0] for d in ("11111", "22346"))
    assert lucky.errors == unlucky.errors
    assert lucky.own_luck > unlucky.own_luck + 0.1
    (decision,) = lucky.costliest
    assert (decision.played, decision.best) == (Roll(0, (5,)), Bank(0, (1, 1, 1, 5)))
    (worded,) = in_words(CLASSIC, lucky)["costliest"]
    assert worded["best"] == "Keep three 1s + one 5 and bank 1,050"
    assert worded["pictured"] == {
        "dice": (1, 1, 1, 5, 2, 3),
        "played": {"keep": (5,), "then": "Roll 5 dice"},
        "best": {"keep": (1, 1, 1, 5), "then": "Bank 1,050"},
    }
    assert decision.mark == "blunder"
    reason = r"It wins 6\d% against 5\d% for rolling on. Five dice farkel 8% of the time."
    assert re.fullmatch(reason, worded["reason"])


def test_a_stand_ins_moves_do_not_count():
    found = review(SHORT, recorded(SHORT, ["easy"] * 2, 0, "stand_in"), ADVISOR)
    for seat in found.seats:
        assert (seat.errors, seat.gifts, seat.decisions) == (0, 0, ())
        assert accounted_for(seat) == pytest.approx(seat.result, abs=1e-6)
        assert "played" not in seat_in_words(SHORT, as_codes(found), seat.seat, None)["summary"]


def test_resigning_is_neither_luck_nor_error():
    events = cut_short(CLASSIC, recorded(CLASSIC, ["easy"] * 2, 0), 20, Resign(0))
    found = review(CLASSIC, events, ADVISOR)
    assert [seat.result for seat in found.seats] == [0, 1]
    assert found.seats[0].other == pytest.approx(-found.moments[-2].by_seat[0], abs=1e-5)


@pytest.mark.parametrize("steps", [1, 2, 20])
def test_a_latecomer_has_no_chance_until_joining_which_is_neither_luck_nor_error(steps):
    events = cut_short(CLASSIC, recorded(CLASSIC, ["easy"] * 2, 0), steps, Join())
    *_, joined = replay(CLASSIC, events)
    before, on_joining = (review(CLASSIC, story, ADVISOR) for story in (events[:-1], events))
    assert [m.by_seat for m in on_joining.moments[:-1]] == [(*m.by_seat, 0) for m in before.moments]
    assert on_joining.seats[2].other == on_joining.seats[2].result > 0
    for was, now in zip(before.seats, on_joining.seats, strict=False):
        assert (now.luck, now.errors) == pytest.approx((was.luck, was.errors))

    for step in play_out(joined.game, ["easy"] * 3, ADVISOR, SeededDice(1)):
        events += step.events
    found = review(CLASSIC, events, ADVISOR)
    assert not found.exact
    assert found.seats[2].start == 0
    assert found.seats[2].decisions
    assert sorted(seat.result for seat in found.seats) == [0, 0, 1]
    for seat in found.seats:
        assert accounted_for(seat) == pytest.approx(seat.result, abs=1e-6)


def test_an_abandoned_game_ends_on_the_chances_as_they_stood():
    events = cut_short(CLASSIC, recorded(CLASSIC, ["easy"] * 2, 0), 20, Abandon("idle"))
    found = review(CLASSIC, events, ADVISOR)
    assert found.exact
    assert tuple(seat.result for seat in found.seats) == found.moments[-2].by_seat
    assert found.seats[0].other == pytest.approx(0, abs=1e-5)


def test_a_game_that_never_started_has_an_empty_review():
    assert review(CLASSIC, [], ADVISOR).seats == ()


def test_a_stored_review_is_codes_and_numbers():
    play = Play(0, 0)
    events = [*play.events, *play.roll("111523").events, *play.roll("22346", "5").events]
    codes = as_codes(review(CLASSIC, events, ADVISOR))
    assert (codes["format"], json.loads(json.dumps(codes))) == (FORMAT, codes)
    assert " " not in json.dumps(codes, separators=(",", ":"))
    seat = codes["seats"][0]
    assert (seat["verdict"], seat["costliest"]) == ([None, round(100 * seat["luck"])], [2])
    assert seat["decisions"] == [
        {
            "n": 2,
            "dice": [1, 1, 1, 5, 2, 3],
            "points": 0,
            "played": ["roll", [5]],
            "best": ["bank", [1, 1, 1, 5]],
            "cost": seat["errors"],
            "mark": "blunder",
            "chances": pytest.approx([0.62, 0.52], abs=0.03),
        }
    ]


def test_marks():
    costs = (0.009, 0.01, 0.03, 0.06)
    assert [mark_for(cost) for cost in costs] == [None, "inaccuracy", "mistake", "blunder"]


@pytest.mark.parametrize(
    ("luck", "rivals", "sentence"),
    [
        (-0.31, [0.2], "The dice cost you 31% of a win. You played better."),
        (0.01, [0], "The dice gave you 1% of a win. Your opponent played better."),
        (0.001, [0.1], "The dice took no side. You both played equally well."),
        (0, [0.2, 0.3], "The dice took no side. You played best."),
        (0, [0, 0.1], "The dice took no side. You played worse than the table’s average."),
    ],
)
def test_luck_and_play_are_summed_up(luck, rivals, sentence):
    verdict = verdict_on(luck, 0.1, rivals)
    assert sum_up(verdict, CHANCE, True, None) == sentence
    assert "you" not in sum_up(verdict, CHANCE, True, "Ada").lower()


def test_the_share_of_a_win_that_was_luck():
    assert luck_share(0.3, 0.1, 0.07) == pytest.approx(0.75)
    assert (luck_share(0.7, -0.2, 0), luck_share(-0.1, 0.6, 0)) == (1, 0)
    assert (luck_share(0.1, 0.05, 0.35), luck_share(0, 0, -0.1)) == (None, None)


def test_a_review_stored_by_the_first_release_still_reads():
    made = {"n": 2, "dice": [1, 2, 3], "points": 900, "played": ["roll", [1]]}
    made |= {"best": ["bank", [1]], "cost": 0.1, "mark": "blunder", "chances": [0.6, 0.5]}
    seat = {"seat": 0, "verdict": ["worse", 3], "decisions": [made], "costliest": [2]}
    read = review_in_words(CLASSIC, {"format": 1, "exact": True, "chances": [], "seats": [seat]})
    assert read["unit"] == "chance"
    assert read["seats"][0]["costliest"][0]["best"] == "Keep the 1 and bank 1,000"


def test_the_answer_to_an_offer_is_a_decision():
    rules = Rules(piggyback=True, opening=0, dice_count=5)
    play = Play(0, 0, rules=rules)
    events = [*play.events, *play.roll("11123").events, *play.bank("111").events]
    events += [*play.roll("22215").events, *play.bank("22215").events]
    events += play.do(Roll(0, piggyback=True), "12346").events
    first, second = (in_words(rules, seat) for seat in review(rules, events, ADVISOR).seats)
    refusal, bank = second["decisions"]
    assert (refusal["played"], refusal["best"]) == ("Start afresh", "Take 1,000 and roll two")
    assert "for starting afresh. Two dice farkel 44% of the time. Five dice" in refusal["reason"]
    assert bank["played"] == "Keep all five and bank 350"
    assert first["decisions"][-1]["played"] == "Take 350 and roll five"


def test_the_risk_of_passing_an_exact_target_is_told():
    rules = Rules(ending="exact", target=1100)
    play = Play(0, 0, rules=rules)
    events = [*play.events, *play.roll("111523").events, *play.roll("23", "1115").events]
    (worded,) = in_words(rules, review(rules, events, ADVISOR).seats[0])["costliest"]
    assert worded["reason"].endswith("Two dice farkel 69% of the time with exactly 50 to go.")


@pytest.mark.parametrize("level", ["easy", "expert"])
@pytest.mark.parametrize("changes", [{"opening": 0}, {"farkel_penalty": 500, "min_bank": 600}])
def test_a_game_alone_is_reviewed_in_points_which_add_up_to_the_score(level, changes):
    rules = Rules(ending="rounds", **changes)
    events = recorded(rules, [level], 0)
    *_, last = replay(rules, events)
    found = review(rules, events, ADVISOR)
    (seat,) = found.seats
    assert found.exact
    assert (seat.errors > 0) == (level == "easy")
    assert seat.result == last.game.standings[0].score
    assert seat.start + seat.luck - seat.errors == pytest.approx(seat.result, abs=0.5)


def test_a_game_alone_speaks_of_points():
    rules = Rules(ending="rounds", opening=0)
    play = Play(0, rules=rules)
    events = [*play.events, *play.roll("152366").events, *play.bank("15").events]
    events += play.do(Resign(0)).events
    codes = as_codes(review(rules, events, ADVISOR))
    read = review_in_words(rules, codes)
    (seat,) = read["seats"]
    assert (read["unit"], seat["result"]) == ("points", 150)
    assert seat["start"] == pytest.approx(10 * 543.314, abs=0.01)
    assert accounted_for(SimpleNamespace(**seat)) == pytest.approx(150, abs=0.01)
    assert seat_in_words(rules, codes, 0, None) == {
        "summary": "The dice cost you 143 points. With average dice, the best play scores 5,433.",
        "habit": "You banked too soon once, with four or more dice left, which cost 250 points.",
        "habit_at": 2,
    }
    (worst,) = seat["costliest"]
    assert worst["mark"] == "mistake"
    assert re.match(r"Expect to finish on 5,2\d\d against 5,040 for banking. Five", worst["reason"])
