"""Joining, leaving, staying away, and changes of account."""

import json

import pytest

from farkelsite.accounts.models import Player
from games.engine import Refusal
from games.players import account_changes
from tests.support.accounts import accounts
from tests.support.direct import guests, tables
from tests.tournaments.playing import LONG, Event, arrive, play, seated

pytestmark = pytest.mark.usefixtures("real_pace")


def test_it_takes_so_many_players_and_no_more(monkeypatch):
    monkeypatch.setattr("games.tournaments.entries.MOST_ENTRANTS", 3)
    event = Event(3)
    assert event.refusal("join") == "tournament_full"
    event.do("leave", event.players[0])
    assert [row["name"] for row in event.do("join")["standings"]] == ["P1", "P2", "Olga"]


def test_a_no_show_is_played_by_the_stand_in_and_then_left_out_until_they_come_back(clock):
    event = Event(3, table_size=3, rules=LONG, decision_seconds=300)
    event.do("start")
    [table] = event.tables
    gone, ada, ben = seated(table)
    arrive(table, ada, ben)
    clock.run_for(19.9)
    assert table.turn is None
    clock.run_for(30.1)
    assert table.events[1]["by"] == "stand_in"
    table.finish_turn()
    clock.run_for(149.9)
    assert not table.snapshot["seats"][0]["resigned"]
    clock.run_for(0.1)
    table.do(ben, "resign")
    assert [event.row(p)["points"] for p in (gone, ada, ben)] == [0, 1, 0]
    assert [event.row(p)["state"] for p in (gone, ada, ben)] == ["absent", "in", "in"]

    clock.run_for(30.3)
    assert (event.now["round"], event.row(gone)["table"]) == (2, None)
    event.do("join", gone)
    event.do("end_table", table=event.tables[0].code)
    assert set(seated(event.tables[0])) == {ada, ben}
    event.do("start")
    assert gone in seated(event.tables[0])


@pytest.mark.parametrize("by", ["connecting", "joining"])
def test_a_no_show_who_comes_back_during_the_game_is_seated_again(clock, by):
    event = Event(2, rules=LONG, decision_seconds=300)
    event.do("start")
    [table] = event.tables
    ada, late = seated(table)
    arrive(table, ada)
    clock.run_for(25)
    arrive(table, late) if by == "connecting" else event.do("join", late)
    assert table.snapshot["seats"][1]["away"] == (by == "joining")
    table.do(ada, "resign")
    assert event.row(late).items() >= {"state": "in", "points": 0}.items()


def test_a_latecomer_and_a_leaver_change_only_the_next_round(clock):
    event = Event(4)
    event.do("start")
    [table], [late], leaver = event.tables, guests("P0"), event.players[0]
    event.do("join", late)
    event.do("leave", leaver)
    assert event.row(late).items() >= {"name": "P0 (2)", "table": None}.items()
    [place] = [s["place"] for s in play(table).snapshot["seats"] if s["name"] == "P0"]
    clock.run_for(30.3)
    assert set(seated(event.tables[0])) == {late, *event.players[1:]}
    assert event.row(leaver).items() >= {"state": "left", "points": (4 - place) / 3}.items()


def test_an_organiser_and_a_player_carry_on_after_logging_in(clock):
    event, (ada, ben) = Event(2), accounts("Ada", "Ben")
    event.do("start")
    event.do("join", ada)
    account_changes.carry_over(tables(), event.players[0], ada)
    account_changes.carry_over(tables(), event.olga, ben)
    assert [row["name"] for row in event.now["standings"]] == ["Ada", "P1"]
    play(event.table_of(ada))
    assert event.do("start", ben)["round"] == 2
    assert not Player.objects.filter(name__in=["P0", "Olga"]).exists()


def test_a_seat_that_became_an_extra_by_logging_in_stays_at_its_table(clock):
    event, [ada] = Event(2), accounts("Ada")
    event.do("join", ada)
    event.do("start")
    account_changes.carry_over(tables(), event.players[0], ada)
    [table] = event.tables
    [extra] = [seat for seat in table.state.seats if seat.local]
    with pytest.raises(Refusal) as refused:
        table.do(ada, "remove", seat_id=extra.pk)
    assert refused.value.code == "wrong_kind"
    play(table)
    assert event.now["between_rounds"]


def test_a_deleted_or_banned_player_keeps_their_points_and_is_not_seated_again(clock):
    event, (ada, ben) = Event(2), accounts("Ada", "Ben")
    event.do("join", ada)
    event.do("join", ben)
    event.do("start")
    account_changes.delete_account(tables(), ada)
    account_changes.set_banned(tables(), ben, True)
    event.play_round()
    assert "Ada" not in json.dumps([event.now, event.tables[0].snapshot])
    event.do("start")
    assert set(seated(event.tables[0])) == set(event.players)
