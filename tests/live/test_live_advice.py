import pytest

from games.analysis import live_advice
from games.tables.opening import open_quick_table
from tests.engine.positions import Play
from tests.support.direct import Direct, now


def test_watchers_get_win_chances_after_each_move_and_players_do_not(site):
    mover, other = site.started("Ada", "Ben")
    watcher = site.watch(mover.code, via=1)
    first = watcher.next("chances")
    assert first["by_seat"][mover.table["turn"]["seat"]] == 0.5337
    assert first["exact"]
    assert site.watch(mover.code, via=1).next("chances") == first
    version = mover.move()
    assert sum(watcher.next("chances", version=version)["by_seat"]) == pytest.approx(1, abs=2e-4)
    other.reach(version).send("ping")
    other.next("pong")
    assert "chances" not in {message["type"] for message in other.heard}


def test_chances_among_three_are_an_estimate(laptop):
    assert not laptop.watch(laptop.started("A", "B", "C")[0].code).next("chances")["exact"]


def test_a_quick_matchs_chances_stay_still_during_a_turn(clock, abc):
    quick = Direct(open_quick_table(abc[:2], now()).table.code)
    quick.state.table.seats.update(arrived=True)
    quick.do(abc[0], "seed", seed="a" * 32)
    clock.run_for(3)

    def before_and_during(table):
        turns = (Play(500, 0), Play(500, 0).roll("111111"))
        return [live_advice.chances(table.stage(turn).code, None)["by_seat"][0] for turn in turns]

    assert before_and_during(quick) == [0.6019, 0.6019]
    assert before_and_during(Direct.seated(*abc[:2]).start())[1] > 0.9


def test_the_coach_answers_only_the_mover_and_only_where_it_is_on(laptop):
    mover, other = laptop.started("Ada", "Ben", coach=True)
    version = laptop.backstage.stage(mover.code, dice="152366", scores=[0, 0])
    assert mover.do("hint", version=version) == version
    hint = mover.next("hint")
    assert hint["best"] == {"type": "roll", "keep": [1]}
    assert hint["reason"].startswith("Keep only the 1 and roll five: ")
    assert hint["compared_with"] == {"type": "roll", "keep": [1, 5]}
    mover.do("hint", version=version, keep=[5])
    assert mover.next("hint")["compared_with"] == {"type": "roll", "keep": [5]}
    assert other.refusal("hint", version=version) == "not_your_turn"
    assert mover.refusal("hint", version=version - 1) == "stale_version"
    uncoached = laptop.started("Cleo", "Dev")[0]
    assert uncoached.refusal("hint", version=uncoached.table["version"]) == "no_coach"
