import pytest

from games.engine import Refusal
from games.models import Entrant
from tests.support.direct import guests
from tests.tournaments.playing import Event, correct, enter, seated

ONE_TURN = {"ending": "rounds", "rounds": 1, "opening": 0}


def begun(count, **settings):
    event = Event(count, kind="pad", table_size=2, rules=ONE_TURN, **settings)
    event.do("start")
    return event


def test_tables_start_at_once_and_each_round_waits_for_the_organiser(clock):
    event = begun(4)
    for table in event.tables:
        wanted = {"kind": "pad", "status": "playing", "decision_seconds": None, "host": None}
        assert table.snapshot.items() >= wanted.items()
    clock.run_for(3600)
    first, second = event.tables
    enter(first, seated(first)[1], 300, 500)
    assert event.refusal("start") == "wrong_status"
    enter(second, event.olga, 0, 0)
    clock.run_for(3600)
    assert event.now.items() >= {"round": 1, "between_rounds": True, "seconds_left": None}.items()
    assert {row["state"] for row in event.now["standings"]} == {"in"}
    assert event.do("start")["round"] == 2


def test_only_its_players_and_the_organiser_keep_a_tables_score(db):
    event = begun(4)
    first, second = event.tables
    for outsider in (seated(second)[0], *guests("Dev")):
        with pytest.raises(Refusal) as refused:
            enter(first, outsider, 300)
        assert refused.value.code == "not_seated"


def test_people_with_no_phone_are_added_by_name(db):
    event = Event(1, kind="pad", rules=ONE_TURN)
    assert event.refusal("add", event.players[0], name="Gran") == "not_host"
    assert event.refusal("add", name=" ") == "bad_message"
    for name in (" Gran ", "gran"):
        event.do("add", name=name)
    event.do("start")
    [table] = event.tables
    enter(table, event.olga, 100, 200, 300)
    assert sorted(table.names) == ["Gran", "P0", "gran (2)"]
    assert [row["name"] for row in event.now["standings"]] == table.names[::-1]


def test_a_correction_changes_the_standings_until_the_next_round_is_seated(db):
    event = begun(2)
    [table] = event.tables
    ada, ben = seated(table)
    enter(table, ada, 300, 500)
    assert event.row(ben)["points"] == 1
    correct(table, event.olga, "amend", entry=0, points=600)
    assert (event.row(ada)["points"], event.row(ben)["points"]) == (1, 0)
    correct(table, ben, "undo")
    assert (event.row(ada)["points"], event.now["between_rounds"]) == (0, False)
    assert event.refusal("start") == "wrong_status"
    enter(table, ben, 0)
    event.do("start")
    with pytest.raises(Refusal) as refused:
        correct(table, event.olga, "undo")
    assert (refused.value.reason, table.snapshot["final"]) == ("round_closed", True)


def test_a_correction_can_reopen_the_tournament_and_change_its_winner(db):
    event = begun(2, rounds=1)
    [table] = event.tables
    ada, ben = seated(table)
    enter(table, ada, 300, 500)
    assert (event.now["status"], Entrant.objects.get(place=1).player) == ("finished", ben)
    correct(table, ada, "undo")
    assert event.now["status"] == "playing"
    assert not Entrant.objects.filter(place=1).exists()
    enter(table, ada, 50)
    assert (event.now["status"], Entrant.objects.get(place=1).player) == ("finished", ada)


def test_the_result_stands_a_day_after_the_end(clock):
    event = begun(2, rounds=1)
    [table] = event.tables
    ada, _ben = seated(table)
    enter(table, ada, 300, 500)
    assert event.now["status"] == "finished"
    clock.run_for(23 * 3600)
    correct(table, ada, "amend", entry=0, points=600)
    assert event.row(ada)["place"] == 1
    clock.run_for(2 * 3600)
    assert event.now["status"] == "finished"
    with pytest.raises(Refusal) as refused:
        correct(table, ada, "undo")
    assert refused.value.reason == "round_closed"


def test_someone_removed_keeps_the_score_no_longer(db):
    event = begun(3)
    [table] = event.tables
    ada, _ben, pest = seated(table)
    enter(table, pest, 300)
    event.do("remove", id=event.row(pest)["id"])
    with pytest.raises(Refusal) as refused:
        correct(table, pest, "amend", entry=0, points=0)
    assert refused.value.code == "not_seated"
    enter(table, ada, 100)
    assert event.row(ada)["points"] == 1


def test_a_table_that_is_ended_gives_nothing_to_a_seat_that_had_no_turn(db):
    event = Event(3, kind="pad", table_size=3, rules=ONE_TURN)
    event.do("start")
    [table] = event.tables
    enter(table, event.olga, 0)
    assert event.refusal("end_table", table="22222222") == "not_found"
    event.do("end_table", table=table.code)
    assert [event.row(player)["points"] for player in seated(table)] == [1, 0, 0]
