import json
import re
from collections import defaultdict
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.analysis.review_format import as_codes
from games.engine import CLASSIC, PRESETS, Bank, Roll, Rules, Turn, apply, legal_moves, start
from games.strategy.reviewing.bad_habits import Choice, Fault, Habit, Plainly, costliest_habit
from games.strategy.reviewing.review import review
from games.strategy.reviewing.verdicts import CHANCE, POINTS
from games.strategy.seeded_dice import SeededDice
from games.wording.habits import habit_in_words
from games.wording.summaries import seat_in_words
from tests.strategy.games import ADVISOR, SHORT, recorded

GAMES = [
    (SHORT, 2),
    (PRESETS["tavern"], 2),
    (SHORT, 3),
    (Rules(target=2500, piggyback=True, opening=0, dice_count=5), 2),
    (Rules(target=2500, ending="exact"), 2),
    (Rules(ending="rounds", opening=0), 1),
]


def is_(played, best):
    return lambda d: not d.turn.offer and (type(d.played), type(d.best)) == (played, best)


def keeps(compare):
    def test(d):
        same_sort = type(d.played) is type(d.best) and not d.turn.offer
        return same_sort and compare(len(d.played.keep), len(d.best.keep))

    return test


# What each sentence claims of a decision, written apart from the code that chooses it.
CLAIMS = {
    "banked too soon": is_(Bank, Roll),
    "rolled on|risked one or two dice": is_(Roll, Bank),
    "kept too many dice": keeps(int.__gt__),
    "kept too few dice": keeps(int.__lt__),
    "kept the wrong dice": keeps(int.__eq__),
    "took a poor offer": lambda d: d.turn.offer and d.played.piggyback,
    "turned down a good offer": lambda d: d.turn.offer and not d.played.piggyback,
}


def carelessly_played(rules, seats, seed, carelessness):
    random, dice = Random(seed), SeededDice(seed)
    game, events = start(rules, seats, 0)
    while game.turn and len(events) < 150:
        slips = random.random() < carelessness
        move = random.choice(legal_moves(game)) if slips else ADVISOR.hint(game).move
        game, more = apply(game, move, dice)
        events += more
    return [{**event, "n": n} for n, event in enumerate(events)]


def stored(found):
    return json.loads(json.dumps(as_codes(found)))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from(GAMES), st.integers(0, 10_000), st.sampled_from([0.05, 0.2, 0.9]))
def test_the_sentence_is_true_of_the_decisions(game, seed, carelessness):
    rules, seats = game
    found = review(rules, carelessly_played(rules, seats, seed, carelessness), ADVISOR)
    costly, noticeable, scale = (5, 50, 1) if seats == 1 else (0.001, 0.01, 100)
    for seat in found.seats:
        made = defaultdict(list)
        for decision in seat.decisions:
            if round(decision.cost, 7) > costly:
                [claim] = (claim for claim, holds in CLAIMS.items() if holds(decision))
                made[claim].append(decision)
        costs = {claim: sum(round(d.cost, 7) for d in each) for claim, each in made.items()}
        said = seat_in_words(rules, stored(found), seat.seat, None)
        sentence, most = said["habit"], max(costs.values(), default=0)
        if most < noticeable:
            assert ("which cost" in sentence, said["habit_at"]) == (False, None)
            continue
        [claim] = (claim for claim in CLAIMS if re.match(f"You ({claim}) ", sentence))
        times, about, cost, unit = re.search(
            r"(once|twice|\d+ times).*which cost (about )?([\d,]+)(% of a win| points)\.$", sentence
        ).groups()
        count = len(made[claim])
        assert times == {1: "once", 2: "twice"}.get(count, f"{count} times")
        assert costs[claim] == pytest.approx(most)
        assert int(cost.replace(",", "")) == pytest.approx(most * scale, abs=0.5001)
        assert (bool(about), unit == " points") == (not found.exact, seats == 1)
        worst = max(round(d.cost, 7) for d in made[claim])
        assert said["habit_at"] in [d.n for d in made[claim] if round(d.cost, 7) == worst]
        left = [len(d.turn.dice) - len(d.played.keep) or rules.dice_count for d in made[claim]]
        assert ("four or more" in sentence) == (claim == "banked too soon" and min(left) >= 4)
        assert ("one or two" in sentence) == (claim.startswith("rolled") and max(left) <= 2)


def banked(cost, dice=(1, 2, 3, 4, 6, 6)):
    return Choice(0, Turn(0, dice), Bank(0, (1,)), Roll(0, (1,)), cost)


def test_small_slips_add_up_to_a_habit_that_outweighs_one_blunder():
    blunder = Choice(9, Turn(0, (1, 2)), Roll(0, (1,)), Bank(0, (1,)), 0.07)
    habit = costliest_habit([blunder, *[banked(0.018)] * 5, banked(0.001)], CHANCE)
    assert habit_in_words(habit, f"{habit.cost:.0%}", None) == (
        "You banked too soon 5 times, with four or more dice left, which cost 9%."
    )
    assert costliest_habit([banked(0.02), banked(0.02, (1, 2))], CHANCE).name == "banked_too_soon"
    assert costliest_habit([banked(0.004)] * 2, CHANCE) is None
    assert costliest_habit([banked(24)] * 2, POINTS) is None


@pytest.mark.parametrize("name", [*get_args(Fault), *get_args(Plainly)])
@pytest.mark.parametrize(("count", "times"), [(1, "once"), (2, "twice"), (3, "3 times")])
def test_each_habit_is_said_alike_to_its_player_and_of_them(name, count, times):
    habit = Habit(name, (banked(0.1),) * count)
    own, other = (habit_in_words(habit, "9% of a win", who) for who in (None, "%(cost)s"))
    assert re.fullmatch(f"You .* {times}.*, which cost 9% of a win.", own)
    assert other == own.replace("You", "%(cost)s")


def test_without_a_costly_habit_there_is_something_true_and_kind_to_say():
    def said(level, by="player"):
        found = review(CLASSIC, recorded(CLASSIC, [level] * 2, 1, by), ADVISOR)
        return found.seats[0], seat_in_words(CLASSIC, stored(found), 0, None)["habit"]

    seat, sentence = said("expert")
    assert sentence == f"You got all {len(seat.decisions)} decisions right. Well played!"
    seat, sentence = said("steady")
    assert (0 < seat.errors < 0.01, sentence) == (True, "No habit cost you much. Well played!")
    assert said("easy", "stand_in")[1] == "You made no decisions to judge."
