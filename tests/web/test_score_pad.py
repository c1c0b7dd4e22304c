import json

import pytest

from farkelsite.accounts.models import Player
from games.engine.records.audit import FalseRecord, audit
from games.engine.records.reading import read_record
from games.lobby import my_games
from games.models import Seat, Table
from games.players.host_links import host_links
from tests.support.accounts import accounts
from tests.support.direct import Direct, now

pytestmark = pytest.mark.django_db

SHORT = {"target": "1000", "ending": "sudden"}


def post(client, *names, **rules):
    return client.post("/pad", {f"player_{n}": name for n, name in enumerate(names, 1)} | rules)


def opened(client, *names, **rules):
    return Direct(post(client, *names, **rules).url.rsplit("/", 1)[1])


def enter(pad, *totals):
    for points in totals:
        pad.do(pad.state.table.host, "enter", version=pad.snapshot["version"], points=points)
    return pad


def test_names_are_enough_to_begin(client):
    pad = opened(client, "  Ada ", "", "李", "ada")
    assert pad.names == ["Ada", "李", "ada (2)"]
    assert [seat["local"] for seat in pad.snapshot["seats"]] == [True, True, True]
    assert (pad.snapshot["kind"], pad.turn["seat"], Player.objects.count()) == ("pad", 0, 1)


def test_an_account_sits_where_its_name_is_or_only_keeps_the_score(client):
    client.force_login(ada := accounts("Ada")[0])
    kinds = [seat["kind"] for seat in opened(client, "Ben", "ADA").snapshot["seats"]]
    assert kinds == ["guest", "account"]
    pad = enter(opened(client, "Ben", "Cleo"), 500)
    assert (pad.names, pad.state.table.host, pad.turn["seat"]) == (["Ben", "Cleo"], ada, 1)


def test_one_name_is_enough_only_for_so_many_rounds(client):
    assert "Player 2: Type a name" in post(client, "Ada").text
    pad = enter(opened(client, "Ada", ending="rounds", rounds="2"), 500, 0)
    assert pad.snapshot["status"] == "finished"


def test_a_bad_value_is_named_and_nothing_typed_is_lost(client):
    page = post(client, "Ada", "B" * 25, "<i>Cleo", target="1234").text
    assert "Player 2: A name can have at most 24" in page
    assert "must be a multiple of 50" in page
    assert 'value="&lt;i&gt;Cleo"' in page
    assert not Table.objects.exists()
    assert not Player.objects.exists()


@pytest.mark.parametrize("setting", [{"public": True}, {"decision_seconds": 30}, {"coach": True}])
def test_a_program_s_pad_is_private_with_no_clock_or_coach(client, setting):
    client.force_login(accounts("Ada")[0])
    reply = client.post("/api/tables", {"kind": "pad"} | setting, "application/json")
    assert (reply.status_code, reply.json()["message"].split(":")[0]) == (400, *setting)


def test_pads_are_listed_apart_for_their_player_alone_and_count_for_nothing(client):
    ada, ben = accounts("Ada", "Ben")
    client.force_login(ada)
    pad = enter(opened(client, "Ada", "Gran", **SHORT), 0, 1000)
    page = client.get("/players/Ada")
    assert f"/t/{pad.code}/review" in page.text
    assert (page.context["career"].games, page.context["history"]) == (0, [])
    pad.do(ada, "undo", version=pad.snapshot["version"])
    assert pad.code not in client.get("/players/Ada").text
    enter(pad, 1000)
    client.force_login(ben)
    assert pad.code not in client.get("/players/Ada").text


def test_a_pad_s_record_is_format_2_and_a_changed_entry_is_found(client):
    pad = enter(opened(client, "Ada", "Ben", **SHORT), 500, 1000)
    pad.do(pad.state.table.host, "amend", version=pad.snapshot["version"], entry=0, points=600)
    record = client.get(f"/t/{pad.code}/record.json").json()
    assert (record["format"], audit(read_record(json.dumps(record).encode())).winner) == (2, 1)
    assert client.get(f"/t/{pad.code}/review/analysis").status_code == 409
    record["events"][-2]["points"] = 650
    with pytest.raises(FalseRecord, match="score is 600 but should be 650"):
        audit(read_record(json.dumps(record).encode()))


def test_a_pad_s_settings_have_no_clock_or_coach(client):
    ada, ben = accounts("Ada", "Ben")
    pad = Direct.seated(ada, ben, kind="pad")
    client.force_login(ada)
    page = client.get(f"/t/{pad.code}/settings").text
    assert [name in page for name in ("max_seats", "decision_seconds", "id_coach")] == [1, 0, 0]
    client.post(f"/t/{pad.code}/settings", {"max_seats": "4", "target": "2500"})
    assert (pad.snapshot["max_seats"], pad.snapshot["rules"]["target"]) == (4, 2500)


def test_the_home_page_does_not_tell_the_scorekeeper_that_it_is_their_turn(client):
    keeper = str(opened(client, "Ada", "Ben").state.table.host_id)
    [card] = my_games.cards_of([keeper], now())[keeper]["tables"]
    assert not card["my_turn"]


@pytest.mark.parametrize("path", ["/", "/games"])
def test_a_guest_finds_a_finished_pad_again(client, path):
    pad = enter(opened(client, "Ada", "Ben", **SHORT), 1000)
    page = client.get(path).text
    assert (f"/t/{pad.code}/review" in page, "No games yet" in page) == (True, False)
    assert "css/players" in page


def test_a_hosts_link_is_named_for_the_seat_that_it_gives(client):
    pad = opened(client, "Ada", "Ben")
    Seat.objects.filter(table=pad.code, name="Ada").update(player=accounts("Cleo")[0])
    assert [link.name for link in host_links()] == ["Ben"]
