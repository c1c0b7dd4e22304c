from itertools import pairwise

import pytest

from games.engine import NotSeated, NotYourTurn, Rules
from games.models import Change
from games.protocol.refusals import Paused
from tests.support.direct import Direct


def with_bots(host, *levels, **setup):
    table = Direct.seated(host, **setup)
    for level in levels:
        table.do(host, "add_bot", level=level)
    return table


def test_bots_play_a_game_at_a_pace_that_can_be_followed(clock, abc):
    table = with_bots(abc[0], "easy", "steady", "expert", rules=Rules(target=2500)).start()
    while table.turn:
        clock.run_for(10) if table.state.mover.bot else table.move()
    assert table.snapshot["status"] == "finished"
    changes = list(Change.objects.order_by("version"))
    pauses = [
        (change.created_at - earlier.created_at).total_seconds()
        for earlier, change in pairwise(changes)
        if change.events and change.events[0].get("by") == "bot"
    ]
    assert set(pauses) == {1.7, 2.6}


def test_a_game_among_bots_alone_is_abandoned(clock, abc):
    table = with_bots(abc[0], "easy", "easy").start()
    table.do(abc[0], "resign")
    assert (table.snapshot["status"], table.snapshot["winner"]) == ("abandoned", None)
    assert table.events[-1]["reason"] == "no_people"


def test_a_bot_moves_after_downtime(clock, abc):
    table = with_bots(abc[0], "easy").start(first=1)
    clock.be_down_for(3600)
    clock.run_for(3)
    assert table.events[1]["by"] == "bot"


@pytest.mark.parametrize("broken_first", [True, False])
def test_a_table_that_fails_is_put_off_and_holds_up_no_other(clock, abc, caplog, broken_first):
    tables = [with_bots(abc[0], "easy").start(first=1) for _ in range(2)]
    broken, sound = tables if broken_first else reversed(tables)
    broken.overwrite(game={"nonsense": True})
    clock.run_for(20)
    assert sound.events[1]["by"] == "bot"
    assert caplog.text.count("was put off") == 1


def test_a_bot_that_begins_the_game_keeps_nobody_waiting(clock, abc):
    table = with_bots(abc[0], "easy").start(first=1)
    clock.run_for(0.5)
    assert table.events[1]["type"] == "rolled"


def test_hurried_bots_play_the_very_same_game_with_no_pause(clock, abc):
    def played(player, wait_for_bots):
        levels = ("easy", "steady", "expert")
        table = with_bots(player, *levels, rules=Rules(target=2500)).start()
        while table.turn:
            wait_for_bots(table) if table.state.mover.bot else table.move()
        return table.events

    def hurry(table):
        version = table.snapshot["version"]
        assert table.do(abc[0], "hurry") == version + 1
        assert table.turn is None or (table.turn["seat"], table.turn["dice"]) == (0, [])

    assert played(abc[0], hurry) == played(abc[1], lambda _: clock.run_for(10))


def test_only_the_person_whose_turn_is_next_may_hurry_a_bot(clock, abc):
    ada, ben, cleo = abc
    table = with_bots(ada, "easy")
    table.do(ben, "sit")
    table.start(first=1)
    assert table.turn["hurried_by"] == 2
    with pytest.raises(NotYourTurn):
        table.do(ada, "hurry")
    with pytest.raises(NotSeated):
        table.do(cleo, "hurry")
    table.do(ada, "pause")
    with pytest.raises(Paused):
        table.do(ben, "hurry")
    table.do(ada, "resume")
    version = table.do(ben, "hurry")
    assert (table.turn["seat"], table.turn["hurried_by"]) == (2, None)
    assert table.do(ben, "hurry") == version
