import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from games.engine import FairDice, make_rules, replay
from tests.support.client import play_out


def test_everyone_gets_every_event_of_a_game_in_order(site):
    players = site.seated("Ada", "Ben", "Cleo", preset="tavern")
    watcher = site.watch(players[0].code, via=1)
    players[0].do("start")
    table = play_out(players)
    record = site.record(table["code"])
    for socket in (*players, watcher):
        assert (socket.reach(table["version"]).table, socket.events) == (table, record["events"])
    dice = FairDice(bytes.fromhex(record["secret"]), record["seeds"])
    last = list(replay(make_rules("tavern"), record["events"], dice))[-1]
    assert last.game.winner == table["winner"]
    assert record["secret"] not in json.dumps(watcher.heard)


def test_two_people_racing_for_the_last_seat_get_one_seat(site):
    host, *rivals = (site.guest(name, via) for via, name in enumerate(["Ada", "Ben", "Cleo"]))
    for _ in range(8):
        code = host.open_table(max_seats=2)["code"]
        sockets = [rival.join(code) for rival in rivals]
        sent = [socket.send("sit") for socket in sockets]
        replies = [
            socket.reply(n).get("code", "ack") for socket, n in zip(sockets, sent, strict=True)
        ]
        assert (sorted(replies), len(site.table(code)["seats"])) == (["ack", "table_full"], 2)


@pytest.mark.parametrize(
    ("ids", "replies"), [("aa", ["ack", "ack"]), ("ab", ["ack", "stale_version"])]
)
def test_one_roll_sent_from_two_tabs_rolls_once(site, ids, replies):
    mover, _ = site.started("Ada", "Ben")
    tabs = [mover, mover.guest.join(mover.code, via=mover.guest.via + 1)]
    for tab, command_id in zip(tabs, ids, strict=True):
        tab.send("roll", id=command_id, version=mover.table["version"], keep=[])
    assert (
        sorted(
            tab.next("ack", "error", id=n).get("code", "ack")
            for tab, n in zip(tabs, ids, strict=True)
        )
        == replies
    )
    assert [event["type"] for event in site.record(mover.code)["events"]].count("rolled") == 1


def test_racing_for_a_rematch_opens_one_table(site):
    players = site.started("Ada", "Ben", "Cleo")
    for player in players[1:]:
        player.do("resign")
    sent = [player.send("rematch") for player in players]
    assert [p.reply(n)["type"] for p, n in zip(players, sent, strict=True)] == 3 * ["ack"]
    code = players[0].until(lambda table: table["rematch"]).table["rematch"]
    assert [seat["name"] for seat in site.table(code)["seats"]] == ["Ada", "Ben", "Cleo"]


def test_only_those_who_were_there_learn_of_a_private_rematch(laptop):
    ada, ben = laptop.started("Ada", "Ben")
    watcher = laptop.watch(ada.code)
    ada.do("chat", text="just between us")
    ben.do("resign")
    outsider = laptop.guest("Cleo").join(ada.code)
    version = ada.do("rematch")
    assert watcher.reach(version).table["rematch"] == ada.table["rematch"]
    assert (outsider.refusal("rematch"), outsider.refusal("chat", text="hi")) == 2 * ("not_seated",)
    heard = json.dumps(outsider.reach(version).heard)
    assert ada.table["rematch"] not in heard
    assert "just between us" not in heard


def test_refused_moves_get_a_code_and_a_sentence_and_change_nothing(laptop):
    mover, other = laptop.started("Ada", "Ben")
    version = laptop.backstage.stage(mover.code, dice="152346")
    before = laptop.table(mover.code) | {"turn": None}
    watchers = laptop.watch(mover.code), laptop.guest("Cleo").join(mover.code)
    for socket, kind, keep, code in [
        (other, "roll", [1], "not_your_turn"),
        (watchers[0], "roll", [1], "not_seated"),
        (watchers[1], "bank", [1], "not_seated"),
        (mover, "roll", [1, 1], "illegal_keep"),
        (mover, "roll", [1, 2], "illegal_keep"),
        (mover, "roll", [], "illegal_keep"),
        (mover, "bank", [1, 5], "cannot_bank"),
    ]:
        reply = socket.ask(kind, version=version, keep=keep)
        assert (reply["code"], reply["message"][-1]) == (code, ".")
    assert laptop.table(mover.code) | {"turn": None} == before
    assert mover.refusal("roll", version=other.do("resign"), keep=[1]) == "wrong_status"


def test_malformed_messages_are_refused_and_the_socket_stays_open(laptop):
    mover, _ = laptop.started("Ada", "Ben")
    version = mover.table["version"]
    roll = {"type": "roll", "id": "x", "version": version, "keep": []}
    unreadable = [
        b"\0\1",
        "",
        "{",
        "[]",
        "null",
        "[" * 5000,
        "9" * 5000,
        json.dumps(roll | {"pad": "x" * 9000}),
    ]
    unreadable += [json.dumps(roll | {"id": bad}) for bad in (None, 7, "x" * 65)]
    for frame in unreadable:
        mover.ws.send(frame)
        assert mover.reply(None)["code"] == "bad_message"
    wrong = [{"type": "cheat"}, {"type": []}, {"version": str(version)}, {"version": True}]
    wrong += [{"keep": bad} for bad in (None, "15", [0], [7], [1.0], [True], [[1]])]
    for fields in wrong:
        mover.ws.send(json.dumps(roll | fields))
        reply = mover.reply("x")
        assert (reply["code"], reply["message"].split(":")[0]) == ("bad_message", *fields)
    mover.send("ping")
    assert mover.next("pong")["version"] == version


def test_a_cookie_counts_only_from_the_sites_own_origin(laptop):
    code = laptop.guest("Ada").open_table()["code"]
    with httpx.Client(base_url=laptop.url(), trust_env=False) as browser:
        browser.get(f"/t/{code}")
        browser.post(
            f"/t/{code}", data={"name": "Ben", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        )
        cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    origins = [{"Origin": laptop.url()}, {"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {}]
    known = [
        laptop.watch(code, headers=cookie | origin).next("you")["player"] for origin in origins
    ]
    assert known == [laptop.table(code)["seats"][1]["player"], None, None, None]


@pytest.mark.parametrize(
    ("headers", "error", "close_code"),
    [(None, "not_found", 4404), ({"Authorization": "Bearer made-up"}, "bad_token", 4401)],
)
def test_a_socket_that_cannot_be_served_is_told_why(laptop, headers, error, close_code):
    socket = laptop.socket("/ws/tables/22222222", headers=headers)
    assert socket.reply(None)["code"] == error
    with pytest.raises(ConnectionClosed) as closed:
        socket.read()
    assert closed.value.rcvd.code == close_code


def test_a_change_that_was_never_broadcast_still_arrives(site):
    mover, other = site.started("Ada", "Ben")
    version = site.backstage.stage(mover.code, dice="111234")
    assert [s.reach(version).table["turn"]["dice"] for s in (mover, other)] == 2 * [
        [1, 1, 1, 2, 3, 4]
    ]
