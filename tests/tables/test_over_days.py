import pytest

from games.engine import NotSeated, Rules, WrongStatus
from games.engine.records.audit import audit
from games.engine.records.reading import read_record
from games.engine.refusals import WrongKind
from games.protocol.encoding import encode
from games.protocol.refusals import CannotClaim, CannotDrop, CannotNudge, NotHost, PrivateOnly
from games.tables.commands.from_the_site import ReplaceHost
from games.tables.output.records import record_of
from games.tables.storage.by_player import turns_waiting_for
from games.tables.storage.groups import leads_on_to
from tests.engine.positions import Play
from tests.support.accounts import accounts
from tests.support.direct import Direct, guests, now

HOUR = 3600
DAY = 24 * HOUR


def over_days(*players, **setup):
    setup = {"kind": "days", "turn_days": 4, "max_seats": len(players)} | setup
    return Direct.seated(*players, **setup)


@pytest.fixture
def table(clock, abc):
    """Ada, the host, is to move against Ben, with four days a turn."""
    return over_days(*abc[:2]).start()


def turns_by(table, who):
    ends = (e for e in table.events if e["type"] in ("banked", "farkel"))
    return [event["seat"] for event in ends if event["by"] == who]


def waiting_for(player):
    return [seat.table_id for seat in turns_waiting_for(player.pk)]


def test_it_starts_when_the_seats_are_full_however_late(clock, abc):
    table = over_days(*abc[:2], max_seats=3)
    clock.run_for(20 * DAY)
    assert (table.snapshot["status"], table.snapshot["host_nudge"]) == ("waiting", None)
    table.do(abc[2], "sit")
    clock.run_for(2)
    assert (table.snapshot["status"], table.turn["seconds_left"]) == ("playing", 4 * DAY)
    table.do(abc[0], "start")  # a host who comes second is acked


def test_the_clock_is_for_the_whole_turn_and_each_turn_gets_all_of_it(clock, table, abc):
    table.stage(Play(0, 0).roll("123346"))
    clock.run_for(DAY)
    table.move()
    assert (table.turn["seat"], table.turn["seconds_left"]) == (0, 3 * DAY)
    table.finish_turn()
    assert table.turn["seconds_left"] == 4 * DAY
    assert (waiting_for(abc[0]), waiting_for(abc[1])) == ([], [table.code])


def test_one_reminder_comes_with_a_quarter_left(clock, table, heard):
    clock.run_for(3 * DAY - 1)
    assert heard == []
    clock.run_for(DAY)
    assert heard == ["REMINDED"]
    table.finish_turn()
    clock.run_for(3 * DAY)
    assert heard == ["REMINDED", "TURN_PASSED", "TURN_CLOCK_STARTED", "REMINDED"]


def test_three_turns_running_by_the_stand_in_resign_the_seat(clock, table, abc):
    for missed in (1, 2, 0, 1, 2):
        if missed:
            clock.run_for(4 * DAY)
            table.do(abc[0], "back")  # looking in is not playing
        else:
            table.finish_turn()
        ada = table.snapshot["seats"][0]
        assert (ada["timeouts"], ada["away"], table.turn["seat"]) == (missed, False, 1)
        assert table.snapshot["host"] == ada["player"]
        table.finish_turn()
    clock.run_for(4 * DAY)
    assert (turns_by(table, "stand_in"), table.snapshot["winner"]) == ([0] * 5, 1)
    assert waiting_for(abc[0]) == waiting_for(abc[1]) == []
    record = record_of(table.state)
    audit(read_record(encode(record).encode()))
    assert record["format"] == 2


def test_a_game_that_nobody_plays_ends_by_its_clock_and_never_expires(clock, abc):
    table = over_days(*abc[:2], turn_days=14).start()
    clock.run_for(70 * DAY - 1)
    assert table.snapshot["status"] == "playing"
    clock.run_for(1)
    assert table.events[-1]["reason"] == "resignation"


def test_a_nudge_only_reminds_and_only_once_a_day(clock, table, abc, heard):
    ben = abc[1]
    with pytest.raises(CannotNudge, match="two minutes"):
        table.do(ben, "nudge", gone_for=DAY)
    clock.run_for(120)
    table.do(ben, "nudge")
    clock.run_for(DAY - HOUR)
    assert (heard, table.turn["nudged"], table.turn["nudge_in"]) == (["NUDGED"], False, HOUR)
    assert turns_by(table, "stand_in") == []
    table.finish_turn()
    table.finish_turn()
    clock.run_for(120)
    with pytest.raises(CannotNudge, match="one a day"):
        table.do(ben, "nudge", gone_for=DAY)
    clock.run_for(HOUR)
    table.do(ben, "nudge")
    assert heard.count("NUDGED") == 2


def test_a_host_who_is_offline_stays_host(table, abc):
    ada, ben, _ = abc
    table.send(ReplaceHost(str(ada.pk), [str(ben.pk)]))
    table.do(ada, "pause")
    with pytest.raises(CannotNudge):
        table.do(ben, "nudge_host")
    assert table.snapshot["host"] == str(ada.pk)


def test_a_pause_stops_the_days_and_resuming_gives_them_all_back(clock, table, abc, heard):
    clock.run_for(DAY)
    table.do(abc[0], "pause")
    clock.run_for(10 * DAY)
    assert (table.turn["seconds_left"], waiting_for(abc[0]), heard) == (None, [], [])
    table.do(abc[0], "resume")
    assert (table.turn["seconds_left"], heard) == (4 * DAY, ["TURN_CLOCK_STARTED"])


def test_only_a_seat_that_has_timed_out_can_be_dropped(clock, abc):
    table = over_days(*abc).start(first=1)
    ben = table.state.seats[1].pk
    with pytest.raises(CannotDrop):
        table.do(abc[0], "drop", seat_id=ben)
    clock.run_for(5 * DAY)
    table.do(abc[0], "drop", seat_id=ben)
    assert (table.snapshot["seats"][1]["resigned"], table.turn["seconds_left"]) == (True, 3 * DAY)


def test_a_bot_plays_its_turns_at_once(clock, abc):
    table = over_days(abc[0], max_seats=2)
    table.do(abc[0], "add_bot", level="easy")
    table.start(first=1)
    clock.run_for(60)
    assert (turns_by(table, "bot"), waiting_for(abc[0])) == ([1], [table.code])


def test_a_rematch_starts_once_those_who_played_have_come(clock, abc, heard):
    ada, ben, _ = abc
    table = over_days(ada, ben, max_seats=5, rules=Rules(target=1000)).start().play_out()
    clock.run_for(2 * DAY)
    table.do(ben, "rematch")
    assert heard[-1] == "SEATS_HELD"
    clock.run_for(9 * DAY)
    assert leads_on_to(table.state, ada, now()) is None, "she has yet to see the result"
    table.do(ada, "rematch")
    clock.run_for(2)
    again = Direct(table.snapshot["rematch"]).snapshot
    assert (again["kind"], again["turn_days"], again["status"]) == ("days", 4, "playing")


def test_a_rematch_does_not_wait_for_someone_who_was_dropped(clock, abc):
    ada, ben, _ = abc
    table = over_days(*abc).start(first=2)
    clock.run_for(4 * DAY)
    table.do(ada, "drop", seat_id=table.state.seats[2].pk)
    table.do(ben, "resign")
    for player in (ada, ben):
        table.do(player, "rematch")
    clock.run_for(2)
    assert Direct(table.snapshot["rematch"]).snapshot["status"] == "playing"


def test_a_live_game_is_continued_over_days_with_a_clean_slate(clock, abc, heard):
    ada, ben, _ = abc
    table = Direct.seated(ben, ada, decision_seconds=30).start(first=1)
    for _ in range(2):
        while table.turn["seat"] == 1:
            clock.run_for(1)
        table.finish_turn()
    table.do(ben, "pause")
    assert table.snapshot["seats"][1]["away"]
    with pytest.raises(NotHost):
        table.do(ada, "continue_over_days", turn_days=2)
    heard.clear()
    table.do(ben, "continue_over_days", turn_days=2)
    clock.run_for(DAY)
    shown = table.snapshot
    assert (shown["kind"], shown["decision_seconds"], shown["paused"]) == ("days", None, False)
    assert (shown["turn"]["seat"], shown["turn"]["seconds_left"]) == (1, DAY)
    assert (shown["seats"][1]["away"], shown["seats"][1]["timeouts"]) == (False, 0)
    assert sorted(heard) == ["CONTINUED_OVER_DAYS", "TURN_CLOCK_STARTED"]


@pytest.mark.parametrize(
    ("setup", "refusal"),
    [({"public": True}, PrivateOnly), ({"kind": "pad"}, WrongKind), ({}, WrongStatus)],
)
def test_only_a_private_live_game_in_play_can_be_continued(abc, setup, refusal):
    with pytest.raises(refusal):
        Direct.seated(*abc, **setup).do(abc[0], "continue_over_days")


def grant(table, asker, judge):
    table.do(judge, "approve", request=table.do(asker, "claim", seat_id=table.state.seats[0].pk))


def undo(table, player):
    table.do(player, "undo_claim", seat_id=table.state.seats[0].pk)


def test_a_claim_waits_days_for_an_answer_and_its_holder_can_undo_it(clock, table, abc, heard):
    ada, ben, _ = abc
    [impostor] = accounts("Mallory")
    request = table.do(impostor, "claim", seat_id=table.state.seats[0].pk)
    clock.run_for(2 * DAY)
    table.do(ben, "approve", request=request)
    assert heard == ["SEAT_REQUESTED", "SEAT_MOVED"]
    assert [each["player"] for each in table.snapshot["claimed"]] == [str(ada.pk)]
    assert waiting_for(impostor) == [table.code]
    undo(table, ada)
    seat = table.snapshot["seats"][0]
    assert (seat["name"], seat["kind"], seat["player"]) == ("Ada", "guest", str(ada.pk))
    assert (table.snapshot["host"], table.snapshot["claimed"]) == (str(ada.pk), [])
    assert (table.turn["seconds_left"], waiting_for(ada)) == (2 * DAY, [table.code])
    table.do(ben, "resign")
    with pytest.raises(NotSeated):
        table.do(impostor, "rematch")


def test_passing_a_claimed_seat_on_does_not_shake_off_its_first_holder(table, abc):
    ada, ben, _ = abc
    first, second, third = guests("Ada", "Ada", "Ada")
    for device in (first, second, third):
        grant(table, device, ben)
    undo(table, second)
    undo(table, ada)
    for device in (first, second, third, ben):
        with pytest.raises(CannotClaim):
            undo(table, device)
    assert table.state.seats[0].player == ada


def test_a_claim_at_a_live_table_is_final(abc):
    table = Direct.seated(*abc[:2]).start()
    grant(table, abc[2], abc[1])
    with pytest.raises(CannotClaim):
        undo(table, abc[0])
