import pytest

from games.engine import CLASSIC, Abandon, CannotBank, NotSeated, Resign, Rules, WrongStatus, start
from tests.engine.positions import FARKEL, Play

A, B, C = range(3)


def after_b_banks_10000(rules=CLASSIC):
    return Play(2000, 9000, 9500, rules=rules, first=B).roll("111234").bank("111")


def test_the_others_each_get_one_last_turn_in_order():
    play = after_b_banks_10000()
    assert (play.happened[-1], play.mover, play.game.to_beat) == ("last_round", C, 10000)
    assert play.roll(FARKEL).mover == A
    assert play.roll(FARKEL).events[-1] == {"type": "ended", "seat": B, "reason": "target"}
    assert play.game.ranking() == [B, C, A]


def test_a_tie_is_not_enough_and_the_passed_leader_gets_no_reply():
    play = after_b_banks_10000().roll("444152")
    with pytest.raises(CannotBank, match="550 this turn"):
        play.bank("4441")
    assert (play.bank("44415").mover, play.game.to_beat) == (A, 10050)
    assert play.roll(FARKEL).game.winner == C


def test_unbanked_points_trigger_nothing():
    play = Play(9900, 0).roll("111234").roll("234", keep="111")
    assert play.game.last_round is None


def test_last_turn_allows_any_bank_and_a_tie_goes_to_whoever_was_first():
    play = after_b_banks_10000(Rules(ending="last_turn")).roll("555234").bank("555")
    assert play.roll("523466").bank("5").scores == [2050, 10000, 10000]
    assert play.game.ranking() == [B, C, A]


def test_sudden_ends_at_once():
    game = after_b_banks_10000(Rules(ending="sudden")).game
    assert (game.turn, game.winner) == (None, B)


def test_resigning_in_anothers_turn_leaves_that_turn_alone():
    play = Play(0, 0, 0, first=B).roll("111234").roll("523", keep="111")
    before = play.game.turn
    assert play.do(Resign(A)).game.turn == before
    assert play.bank("5").roll(FARKEL).mover == B


def test_the_mover_who_resigns_forfeits_the_turn():
    play = Play(0, 0, 0).roll("111234").roll("523", keep="111").do(Resign(A))
    assert (play.scores, play.mover, play.game.turn.points) == ([0, 0, 0], B, 0)
    with pytest.raises(NotSeated):
        play.do(Resign(A))


def test_the_last_one_left_wins_and_the_latest_to_resign_places_higher():
    play = Play(5000, 0, 3000).do(Resign(A)).do(Resign(C))
    assert play.events[-1] == {"type": "ended", "seat": B, "reason": "resignation"}
    assert play.game.ranking() == [B, C, A]


def test_a_last_round_runs_on_when_the_leader_resigns():
    play = after_b_banks_10000().do(Resign(B))
    assert play.game.to_beat == 9500
    play.roll("523466").bank("5").roll(FARKEL)
    assert (play.game.winner, play.scores[C]) == (C, 9550)


def test_equal_scores_that_never_changed_go_by_playing_order():
    play = Play(0, 9500, 0, first=B).roll("555234").bank("555").roll(FARKEL).roll(FARKEL)
    assert play.game.ranking() == [B, C, A]


def test_an_abandoned_game_has_no_winner_and_takes_no_action():
    play = Play(0, 0).do(Abandon("idle"))
    assert (play.game.turn, play.game.winner) == (None, None)
    with pytest.raises(WrongStatus):
        play.do(Resign(A))


@pytest.mark.parametrize(("seats", "first"), [(1, 0), (9, 0), (2, 2)])
def test_a_game_needs_two_to_eight_seats(seats, first):
    with pytest.raises(ValueError, match="seat"):
        start(CLASSIC, seats, first)
