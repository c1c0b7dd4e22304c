"""A tournament's live tables: how they start, and what their games count for."""

import pytest
from django.test import Client

from games.engine import Refusal
from games.engine.records.audit import audit
from games.engine.records.reading import read_record
from games.models import Rating, Result, Rivalry
from games.players.sweep import sweep
from tests.support.accounts import accounts
from tests.support.direct import guests, run_jobs, tables
from tests.tournaments.playing import Event, arrive, play, seated

pytestmark = pytest.mark.usefixtures("real_pace")


def test_its_tables_are_live_ones_with_nothing_for_a_host_or_a_latecomer():
    event = Event(3, table_size=2)
    event.do("start")
    [table], [stranger] = event.tables, guests("Dev")
    ada, snapshot = seated(table)[0], table.snapshot
    wanted = {"kind": "live", "tournament": event.code, "host": None, "coach": False}
    assert snapshot.items() >= (wanted | {"quick": False, "decision_seconds": 30}).items()

    def refusal(player, kind, **fields):
        with pytest.raises(Refusal) as refused:
            table.do(player, kind, **fields)
        return refused.value.code

    assert refusal(stranger, "sit") == refusal(ada, "add_local", name="Gran") == "table_full"
    assert refusal(ada, "add_bot", level="easy") == refusal(event.olga, "start") == "not_host"
    assert refusal(ada, "leave") == "wrong_kind"
    assert refusal(stranger, "claim", seat_id=snapshot["seats"][0]["id"]) == "wrong_kind"
    play(table)
    assert refusal(ada, "rematch") == "wrong_kind"
    record = Client().get(f"/api/tables/{table.code}/record")
    assert audit(read_record(record.content)).first == record.json()["first"] == 0


def test_a_table_starts_two_seconds_after_all_have_come(clock):
    event = Event(2)
    event.do("start")
    [table] = event.tables
    clock.run_for(10)
    arrive(table)
    clock.run_for(1.9)
    assert table.turn is None
    clock.run_for(0.1)
    assert table.turn["seat"] == 0


def test_a_table_to_which_nobody_comes_holds_nobody_up(clock):
    event = Event(2)
    event.do("start")
    clock.run_for(200)
    assert {row["points"] for row in event.now["standings"]} == {0}
    clock.run_for(30.3)
    assert (event.now["status"], event.now["round"]) == ("finished", 1)


def test_the_sweep_keeps_a_table_that_was_ended_before_it_began(clock):
    event = Event(2)
    event.do("start")
    event.do("finish")
    clock.pass_by(40 * 24 * 3600)
    sweep.run(tables())
    assert event.tables[0].state.table.status == "abandoned"


@pytest.mark.parametrize("public", [False, True])
def test_its_games_count_but_are_not_rated_and_strangers_stay_strangers(public):
    event = Event(0, public=public)
    for account in accounts("Ada", "Ben"):
        event.do("join", account)
    event.do("start")
    event.play_round()
    run_jobs()
    assert (Result.objects.count(), Rating.objects.count()) == (2, 0)
    assert {rivalry.private for rivalry in Rivalry.objects.all()} == {not public}
