"""The bots, the stand-in and the hints under piggyback, forced hot dice and each ending."""

import re
from dataclasses import replace
from random import Random

import pytest

from games.engine import Bank, Offer, Roll, Rules, apply, legal_moves, start
from games.engine.rules import CHOICES, SWITCHES
from games.strategy import caches
from games.strategy.bots.levels import LEVELS, bot_move
from games.strategy.bots.stand_in import stand_in_move
from games.strategy.hypothetical import game_at
from games.strategy.reviewing.review import review
from games.strategy.seeded_dice import SeededDice
from games.wording.moves import hint_reason
from tests.engine.positions import faces
from tests.strategy.games import ADVISOR, RICH, recorded

PIGGYBACK, HOT = Rules(piggyback=True), Rules(must_roll_hot_dice=True, ending="sudden")
EXACT, EQUAL, ROUNDS = (Rules(ending=ending) for ending in ("exact", "equal_turns", "rounds"))
TAKE, AFRESH = Roll(0, piggyback=True), Roll(0)
PLAYERS = [*LEVELS, "stand_in"]
everyone = pytest.mark.parametrize("player", PLAYERS)


def move_of(player, game):
    return stand_in_move(game) if player == "stand_in" else bot_move(game, player, ADVISOR)


def move(player, rules, scores, turn_points=0, dice="", **more):
    return move_of(player, game_at(rules, scores, turn_points, faces(dice), **more))


@everyone
@pytest.mark.parametrize("ending", CHOICES["ending"])
def test_a_good_offer_is_taken_and_a_bad_one_refused(player, ending):
    rules = replace(PIGGYBACK, ending=ending)
    assert move(player, rules, [2000, 2000], offer=Offer(1000, 3)) == TAKE
    assert move(player, rules, [2000, 2000], offer=Offer(350, 1)) == AFRESH


@pytest.mark.parametrize("player", ["steady", "expert"])
def test_in_a_last_turn_an_offer_is_judged_by_whether_it_is_enough(player):
    assert move(player, PIGGYBACK, [8900, 10000], offer=Offer(1100, 1)) == TAKE
    assert move(player, PIGGYBACK, [9700, 10000], offer=Offer(2000, 2)) == AFRESH


@pytest.mark.parametrize("scores", [[2000, 2000], [2000, 2000, 2000], [9000, 9000]])
def test_an_expert_weighs_what_its_bank_offers(scores):
    def after_banking(rules, dice):
        options = ADVISOR.options(game_at(rules, scores, 1400, faces(dice)))
        return next(option.win_chance for option in options if option.move == Bank(0, (1,)))

    assert after_banking(Rules(), "12346") == after_banking(Rules(), "12")
    assert after_banking(PIGGYBACK, "12346") < after_banking(PIGGYBACK, "12") - 0.03


def test_a_bank_that_begins_the_last_round_foresees_the_chasers_answer_to_its_offer():
    game = game_at(PIGGYBACK, [9000, 9000], 1400, faces("12346"))
    best = next(option for option in ADVISOR.options(game) if isinstance(option.move, Bank))
    offered = apply(game, best.move, None).game
    assert best.by_seat == pytest.approx(ADVISOR.win_chances(offered).by_seat, abs=1e-6)


@everyone
def test_an_exact_target_is_landed_on_and_never_passed(player):
    assert move(player, EXACT, [9900, 0], 0, "111523") == Bank(0, (1,))
    strict = replace(EXACT, must_roll_hot_dice=True, min_bank=1000)
    assert move(player, strict, [9500, 0], 350, "15") == Bank(0, (1, 5))


@pytest.mark.parametrize("player", ["steady", "expert"])
def test_hot_dice_are_not_rolled_with_no_room_for_them(player):
    assert isinstance(move(player, Rules(), [5000, 5000], 2800, "15"), Roll)
    assert isinstance(move(player, EXACT, [7000, 5000], 2800, "15"), Bank)


@everyone
def test_a_smaller_keep_wins_where_hot_dice_would_have_to_be_rolled(player):
    assert move(player, HOT, [9500, 0], 400, "15") == Bank(0, (1,))


@everyone
@pytest.mark.parametrize(
    ("rules", "more"),
    [(EQUAL, {}), (ROUNDS, {"in_round": 10, "first": 1})],
    ids=["equal", "rounds"],
)
def test_the_last_turn_of_all_chases_the_leader_and_then_stops(player, rules, more):
    assert isinstance(move(player, rules, [8000, 10000], 1000, "12", **more), Roll)
    assert move(player, rules, [9900, 10000], 0, "152346", **more).keep == (1, 2, 3, 4, 5, 6)
    assert isinstance(move(player, rules, [9950, 10000], 0, "123366", **more), Bank)


@everyone
def test_under_rounds_neither_the_target_nor_a_bare_lead_ends_a_turn(player):
    assert isinstance(move(player, ROUNDS, [12000, 12000], 0, "123366"), Roll)
    assert isinstance(move(player, ROUNDS, [12000, 12000], 0, "123366", in_round=10), Roll)


def test_under_equal_turns_only_the_last_seat_wins_by_reaching_the_target():
    last, earlier = (game_at(EQUAL, [9950, 9900], 0, faces("123366"), first=n) for n in (1, 0))
    assert ADVISOR.hint(last)[:2] == (Bank(0, (1,)), 1)
    assert isinstance(ADVISOR.hint(earlier).move, Roll)


@pytest.mark.parametrize("rules", [PIGGYBACK, EXACT, EQUAL, ROUNDS])
def test_an_expert_beats_easy(rules):
    """Luck averages zero, so a few games show the edge once it is taken off."""
    rules = replace(rules, target=4000, rounds=6)
    games = (recorded(rules, ["expert", "easy"], seed) for seed in range(12))
    experts = [review(rules, events, ADVISOR).seats[0] for events in games]
    assert sum(seat.result - seat.luck for seat in experts) / len(experts) > 0.55


@pytest.mark.parametrize("seed", range(18))
def test_games_finish_with_legal_moves_and_legal_advice_under_any_mix_of_rules(seed):
    random, dice = Random(seed), SeededDice(seed)
    ending = CHOICES["ending"][seed % 6]
    rules = replace(
        random.choice([Rules(), Rules(min_bank=350, farkel_penalty=300), replace(RICH, nothing=0)]),
        **{switch: random.random() < 0.5 for switch in SWITCHES},
        ending=ending,
        dice_count=random.choice([5, 6]),
        opening=random.choice([0, 500, 1200]),
        target=1500,
        rounds=3,
    )
    seats = random.randint(1 if ending == "rounds" else 2, 4)
    game = start(rules, seats, random.randrange(seats)).game
    while turn := game.turn:
        moves = [move_of(player, game) for player in PLAYERS]
        # All that the first release's example bot tells the site.
        scores = [game.standings[seat].score for seat in game.seats_from(turn.seat)]
        advice = ADVISOR.hint(game_at(rules, scores, turn.points, turn.dice)).move
        assert {*moves, replace(advice, seat=turn.seat)} <= set(legal_moves(game))
        assert game.standings[turn.seat].turns < 200
        game = apply(game, random.choice(moves), dice).game


@pytest.mark.parametrize(
    "rules", [Rules(dice_count=5, multiples="none"), RICH], ids=["poor", "rich"]
)
def test_the_highest_target_takes_little_memory_and_a_lead_still_counts(rules, monkeypatch):
    rules, sizes = replace(rules, target=50_000), []
    keep = caches.per_rule_set._keep
    monkeypatch.setattr(
        caches.per_rule_set,
        "_keep",
        lambda key, made: (sizes.append(caches._bytes_in(made)), keep(key, made)),
    )
    even, ahead, home = (
        ADVISOR.hint(game_at(rules, [score, 500])).win_chance for score in (500, 5000, 49_000)
    )
    assert 0.5 < even < ahead < home
    assert even < 0.6 < 0.9 < home
    assert sum(sizes) < 20 * 2**20


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (
            game_at(PIGGYBACK, [500, 1500], offer=Offer(1000, 3)),
            r"Take 1,000 and roll three: wins \d+% against \d+% "
            r"for starting afresh \(an estimate\)",
        ),
        (
            game_at(PIGGYBACK, [500, 1500], offer=Offer(300, 1)),
            r"Start afresh: wins \d+% against \d+% for taking the 300 \(an estimate\)",
        ),
        (
            game_at(Rules(dice_count=5), [500, 500], 0, faces("22215")),
            "Keep all five and roll five: .*",
        ),
        (
            game_at(ROUNDS, [5000], 0, faces("152366"), in_round=10),
            r"Keep only the 1 and roll five: expect to finish on 5,400 against 5,3\d\d for keep.*",
        ),
        (
            game_at(Rules(ending="exact"), [9900, 500], 0, faces("123346")),
            "Keep the 1 and bank 100: it wins the game",
        ),
        (
            game_at(Rules(ending="equal_turns"), [9900, 500], 2000, faces("123")),
            "Keep the 1 and bank 2,100: .* for rolling on .*",
        ),
        (game_at(ROUNDS, [5000], in_round=10), "Roll the dice: expect to finish on 5,543"),
    ],
)
def test_a_hint_words_the_rule(game, reason):
    assert re.fullmatch(reason, hint_reason(game, ADVISOR.hint(game)))
