import pytest

from games.engine import Join, Resign, TableFull, WrongStatus, replay
from tests.engine.positions import FARKEL, Play


def test_a_latecomer_takes_the_next_seat_and_leaves_the_turn_alone():
    play = Play(1000, 2000, first=1).roll("123466")
    turn = play.game.turn
    play.do(Join())
    assert (play.scores, play.game.turn) == ([1000, 2000, 0], turn)
    assert play.events == [{"type": "joined", "seat": 2}]
    assert play.bank("1").mover == 2
    assert play.game.bank_floor(2) == (500, "opening")
    assert play.roll(FARKEL).mover == 0


def test_nobody_joins_in_the_last_round():
    play = Play(9950, 0).roll("123466").bank("1")
    with pytest.raises(WrongStatus, match="last round"):
        play.do(Join())


def test_a_ninth_seat_is_refused_even_after_a_resignation():
    with pytest.raises(TableFull):
        Play(*[0] * 8).do(Resign(3)).do(Join())


def test_a_game_with_a_latecomer_replays():
    play = Play(0, 0)
    events = [*play.events, *play.roll(FARKEL).events, *play.do(Join()).events]
    events += [*play.roll(FARKEL).events, *play.roll(FARKEL).events]
    assert events[-1]["seat"] == 2
    assert list(replay(play.game.rules, events))[-1].game == play.game
