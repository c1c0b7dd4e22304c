"""What the organiser can do."""

import pytest

from games.models import Job, Status
from games.tables.edits import playing
from games.tournaments import organising, progress
from tests.support.direct import run_jobs, tables
from tests.tournaments.playing import LONG, Event, arrive, seated

pytestmark = pytest.mark.usefixtures("real_pace")


def test_only_the_organiser_starts_it_and_only_with_two():
    event = Event(1)
    [ada] = event.players
    assert event.do("join", ada) == event.now
    assert event.refusal("start") == "too_few_players"
    event.do("join")
    for action in ("start", "pause", "resume", "finish"):
        assert event.refusal(action, ada) == "not_host"
    assert event.do("start")["round"] == 1
    assert event.refusal("start") == "wrong_status"
    assert event.refusal("add", name="Gran") == "wrong_kind"


def test_a_pause_holds_the_next_round_until_it_is_resumed(clock):
    event = Event(2)
    event.do("start")
    event.do("pause")
    event.play_round()
    clock.run_for(600)
    assert (event.now["round"], event.now["seconds_left"]) == (1, None)
    assert event.do("resume")["seconds_left"] == 15
    run_jobs()
    clock.run_for(15)
    assert event.now["round"] == 2


def test_someone_removed_leaves_the_game_and_the_standings_for_good():
    event = Event(3, rules=LONG)
    event.do("start")
    [table], pest = event.tables, event.players[0]
    table.edit(playing.start)
    assert len(event.do("remove", id=event.row(pest)["id"])["standings"]) == 2
    assert [s["name"] for s in table.snapshot["seats"] if s["resigned"]] == ["P0"]
    assert event.refusal("join", pest) == "barred"
    assert event.refusal("remove", id=0) == "no_such_player"


def test_someone_removed_before_their_table_starts_resigns_as_it_does(clock):
    event = Event(3, rules=LONG)
    event.do("start")
    [table], pest = event.tables, event.players[0]
    event.do("remove", id=event.row(pest)["id"])
    run_jobs()
    table.edit(playing.start)
    run_jobs()
    assert [s["name"] for s in table.snapshot["seats"] if s["resigned"]] == ["P0"]


def test_a_removal_leaves_a_lone_opponent_the_turn_that_earns_their_point(clock):
    event = Event(2, rules=LONG)
    event.do("start")
    [table] = event.tables
    stayer, pest = seated(table)
    table.edit(playing.start)
    event.do("remove", id=event.row(pest)["id"])
    assert event.now["status"] == "playing"
    table.finish_turn()
    assert (event.now["status"], event.row(stayer)["points"]) == ("finished", 1)


def test_finishing_early_places_the_games_in_play_by_their_scores(clock):
    event = Event(4, table_size=2, rules=LONG | {"opening": 0})
    event.do("start")
    begun, unbegun = event.tables
    arrive(begun)
    clock.run_for(2)
    while len({seat["score"] for seat in begun.snapshot["seats"]} - {0}) < 2:
        begun.finish_turn()
    final = event.do("finish")
    leader = max(begun.snapshot["seats"], key=lambda seat: seat["score"])
    assert (final["status"], final["standings"][0]["player"]) == ("finished", leader["player"])
    assert [row["points"] for row in final["standings"]] == [1, 0, 0, 0]
    assert [row["place"] for row in final["standings"]] == [1, 2, 3, 3]
    assert begun.state.table.status == unbegun.state.table.status == "abandoned"


def test_one_that_is_called_off_ended_by_the_operator_or_forgotten_is_abandoned(clock):
    called_off, ended, forgotten = Event(2), Event(2), Event(2)
    called_off.do("finish")
    ended.do("start")
    organising.close(tables(), ended.code, Status.ABANDONED)
    assert ended.tables[0].events[-1]["reason"] == "operator"
    clock.pass_by(progress.IDLE_LIFE.total_seconds() - 1)
    assert forgotten.now["status"] == "waiting"
    clock.pass_by(1)
    assert {event.now["status"] for event in (called_off, ended, forgotten)} == {"abandoned"}
    assert not Job.objects.exists()
