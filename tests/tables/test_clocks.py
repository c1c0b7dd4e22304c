import pytest

from games.protocol.refusals import CannotNudge, StaleVersion
from games.tables.commands.from_the_site import Arrive
from games.tables.opening import open_quick_table
from tests.engine.positions import Play
from tests.support.direct import Direct, now, run_deadlines

pytestmark = pytest.mark.usefixtures("clock")


def who_moved(table, since=1):
    return {(event["seat"], event["by"]) for event in table.events[since:]}


def run_until_turn_of(clock, table, seat):
    for _ in range(600):
        if table.turn["seat"] == seat:
            return
        clock.run_for(1)
    raise AssertionError("The turn never passed.")


def with_ada_away(clock, table):
    for _ in range(2):
        run_until_turn_of(clock, table, 1)
        table.finish_turn()
    return table


def quick_game(clock, *players):
    table = Direct(open_quick_table(players, now()).table.code)
    for player in players:
        table.send(Arrive(), player)
    clock.run_for(2)
    return table


def test_a_public_table_always_has_a_clock(abc):
    clocks = [Direct.seated(abc[0], public=p).snapshot["decision_seconds"] for p in (True, False)]
    assert clocks == [60, None]


def test_when_the_clock_runs_out_a_stand_in_finishes_that_turn_only(clock, abc):
    table = Direct.seated(*abc, decision_seconds=30).start()
    clock.run_for(29)
    assert (table.turn["seconds_left"], who_moved(table)) == (1, set())
    run_until_turn_of(clock, table, 1)
    assert who_moved(table) == {(0, "stand_in")}
    assert (table.turn["stand_in"], table.snapshot["seats"][0]["away"]) == (False, False)


def test_the_stand_in_banks_what_was_at_stake(clock, abc):
    play = Play(1000, 0).roll("111234").roll("523", keep="111")
    table = Direct.seated(*abc[:2], decision_seconds=30).start().stage(play)
    clock.run_for(30)
    assert table.snapshot["seats"][0]["score"] == 2050


def test_two_timeouts_running_mark_a_seat_away_until_its_owner_is_back(clock, abc):
    table = with_ada_away(clock, Direct.seated(*abc[:2], decision_seconds=30).start())
    assert table.snapshot["seats"][0]["away"]
    seen = len(table.events)
    clock.run_for(3)
    assert who_moved(table, seen) == {(0, "stand_in")}
    run_until_turn_of(clock, table, 1)
    table.do(abc[0], "back")
    table.finish_turn()
    assert (table.snapshot["seats"][0]["away"], table.turn["seconds_left"]) == (False, 30)


def test_a_turn_played_in_person_ends_the_run_of_timeouts(clock, abc):
    table = Direct.seated(*abc[:2], decision_seconds=30).start()
    run_until_turn_of(clock, table, 1)
    for _ in range(3):
        table.finish_turn()
    run_until_turn_of(clock, table, 1)
    assert not table.snapshot["seats"][0]["away"]


def test_with_every_person_away_the_game_waits(clock, abc):
    table = Direct.seated(abc[0], decision_seconds=10)
    table.do(abc[0], "add_bot", level="steady")
    table.start()
    clock.run_for(600)
    seen = len(table.events)
    clock.run_for(3600)
    assert (table.turn["all_away"], len(table.events)) == (True, seen)
    table.do(abc[0], "back")
    clock.run_for(3)
    assert who_moved(table, seen) == {(1, "bot")}


@pytest.mark.slow
def test_three_minutes_away_from_a_quick_match_is_a_resignation(clock, abc):
    table = quick_game(clock, *abc[:2])
    while not table.state.seats[0].away_since:
        table.finish_turn() if table.turn["seat"] == 1 else clock.run_for(1)
    away_since = table.state.seats[0].away_since
    while table.turn:
        clock.run_for(1)
    assert (table.state.table.ended_at - away_since).total_seconds() == 180
    assert [event["type"] for event in table.events[-2:]] == ["resigned", "ended"]
    assert table.snapshot["winner"] == 1


def test_a_click_and_the_deadline_make_one_action_whichever_is_first(clock, abc):
    early, late = (Direct.seated(*abc, decision_seconds=30).start() for _ in range(2))
    version = late.snapshot["version"]
    clock.pass_by(30)
    early.move()
    run_deadlines()
    with pytest.raises(StaleVersion):
        late.do(abc[0], "roll", version=version, keep=[])
    assert (who_moved(early), who_moved(late)) == ({(0, "player")}, {(0, "stand_in")})


def test_leaving_in_anothers_turn_leaves_them_the_turn_its_points_and_its_clock(clock, abc):
    play = Play(0, 0, 0, first=1).roll("111234").roll("523", keep="111")
    table = Direct.seated(*abc, decision_seconds=30).start().stage(play)
    clock.run_for(10)
    table.do(abc[0], "resign")
    assert [table.turn[key] for key in ("seat", "points", "seconds_left")] == [1, 1000, 20]


def test_without_a_clock_a_game_waits_for_days(clock, abc):
    table = Direct.seated(*abc).start()
    clock.run_for(29 * 24 * 3600)
    assert (table.snapshot["status"], who_moved(table)) == ("playing", set())


def test_after_two_minutes_a_nudge_and_a_countdown_get_one_turn_played(clock, abc):
    table = Direct.seated(*abc).start()
    clock.run_for(119)
    with pytest.raises(CannotNudge, match="two minutes"):
        table.do(abc[1], "nudge")
    clock.run_for(1)
    with pytest.raises(CannotNudge, match="your own"):
        table.do(abc[0], "nudge")
    table.do(abc[2], "nudge")
    clock.run_for(19)
    assert (table.turn["seconds_left"], who_moved(table)) == (1, set())
    clock.run_for(3600)
    assert (table.turn["seat"], who_moved(table)) == (1, {(0, "stand_in")})


def test_someone_long_gone_can_be_nudged_at_once_and_a_move_answers_it(clock, abc):
    table = Direct.seated(*abc).start()
    table.do(abc[1], "nudge", gone_for=120)
    table.move()
    clock.run_for(3600)
    assert who_moved(table) == {(0, "player")}
