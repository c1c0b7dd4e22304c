"""Two processes with the limits on, and every client at one address."""

import json
from contextlib import suppress

import pytest
from redis import Redis as RedisClient
from websockets.exceptions import ConnectionClosed

from games.players.guests import NEW_GUESTS
from games.realtime import socket_limits
from games.realtime.message_limits import MessageRates
from games.tables import chat
from games.tables.quotas import NEW_TABLES, WRONG_CODES
from tests.support.accounts import Member
from tests.support.services import Redis
from tests.support.site import Site
from tests.support.waiting import until

HERE = "127.0.0.1"


@pytest.fixture(scope="module")
def running(tmp_path_factory, postgres):
    with Redis() as redis:
        settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Site(tmp_path_factory.mktemp("on"), 2, FARKEL_RATE_LIMITS="on", **settings) as site:
            site.redis = RedisClient.from_url(redis.url)
            yield site


@pytest.fixture
def limited(running):
    running.redis.flushall()
    return running


def leave_room(site, limit, room, key=HERE):
    """Move on a count that has begun, to spare the test hundreds of requests."""
    [counter] = site.redis.keys(f"*:limit:{limit.name}:{key}:*")
    site.redis.set(counter, limit.most - room, keepttl=True)


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            socket.read()
    return closed.value.rcvd.code


def is_turned_away(socket):
    first = socket.next("state", "you", "error")
    if first["type"] == "error":
        assert (first["code"], close_code(socket)) == ("rate_limited", 4429)
        assert first["retry_after"] > 0
    return first["type"] == "error"


def test_a_class_of_thirty_plays(limited):
    pupils = [limited.guest(f"Pupil {n}", via=n) for n in range(30)]
    for pupil in pupils:
        pupil.lobby()
        assert limited.get("/api/tables/22222222", pupil.via).status_code == 404  # a typing slip
    for first in range(0, 30, 5):
        code = pupils[first].open_table()["code"]
        table = [pupil.join(code) for pupil in pupils[first : first + 5]]
        for socket in table:
            socket.do("sit")
            socket.do("chat", text="Hello")
        version = table[0].do("start")
        for _ in range(6):
            version = next(s for s in table if s.reach(version).is_mover()).move()
    assert [m for s in limited.sockets for m in s.heard if m["type"] == "error"] == []


def test_play_at_full_speed_meets_no_limit(limited):
    sockets = limited.started("Ada", "Ben", rules={"target": 2500})
    while sockets[0].table["turn"]:
        mover = next(s for s in sockets if s.is_mover())
        for count in range(7):
            mover.send("pick", version=mover.table["version"], positions=list(range(count)))
        version = mover.move()
        for socket in sockets:
            socket.reach(version)
    assert [m for s in sockets for m in s.heard if m["type"] == "error"] == []


def test_a_burst_is_refused_command_by_command_and_the_socket_recovers(limited):
    [ada] = limited.seated("Ada")
    replies = [
        ada.reply(sent)
        for sent in [ada.send("cheat") for _ in range(3 * MessageRates().by_sender.burst)]
    ]
    assert {reply["code"] for reply in replies[: MessageRates().by_sender.burst - 1]} == {
        "bad_message"
    }
    assert next(reply for reply in replies if reply["code"] == "rate_limited")["retry_after"] > 0
    until(lambda: ada.ask("sit")["type"] == "ack")


def test_a_flood_is_cut_off_while_a_neighbour_plays_on(limited):
    neighbours = limited.started("Ada", "Ben")
    [flooder] = limited.seated("Mal")
    with suppress(ConnectionClosed):
        for n in range(6000):
            flooder.ws.send(json.dumps({"type": "sit", "id": str(n)}))
    version = neighbours[0].move()
    assert close_code(flooder) == 4429
    assert sum(message["type"] == "ack" for message in flooder.heard) < 1000
    next(s for s in neighbours if s.reach(version).is_mover()).move()


def test_a_players_open_sockets_are_counted_over_both_processes(limited):
    ada = limited.guest("Ada")
    tabs = [ada.lobby(via) for via in range(socket_limits.OPEN_BY_PLAYER)]
    assert is_turned_away(limited.socket("/ws/lobby", 0, ada.headers))
    limited.guest("Ben").lobby()
    tabs[1].close()
    until(lambda: not is_turned_away(limited.socket("/ws/lobby", 0, ada.headers)))


def test_an_addresss_sockets_are_limited(limited):
    elsewhere = dict.fromkeys(range(socket_limits.OPEN_BY_ADDRESS), float("inf"))
    limited.socket("/ws/lobby").next("you")
    [key] = limited.redis.scan_iter(f"*:sockets:{HERE}", _type="zset")
    limited.redis.zadd(key, elsewhere)
    assert is_turned_away(limited.socket("/ws/lobby"))
    limited.redis.delete(key)
    leave_room(limited, socket_limits.OPENED_BY_ADDRESS, 1)
    assert [is_turned_away(limited.socket("/ws/lobby", via)) for via in (0, 1)] == [False, True]


def test_guests_are_counted_over_both_processes_and_all_routes(limited):
    limited.guest("Ada")
    leave_room(limited, NEW_GUESTS, 1)
    assert Member(limited).post("/you", name="Ben").status_code == 302
    refused = limited.post("/api/guests", {"name": "Cleo"}, via=1)
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert int(refused.headers["Retry-After"]) == refused.json()["retry_after"]


def test_a_rematch_and_a_quick_match_count_as_tables(limited):
    one, other = limited.started("Ada", "Ben")
    one.do("resign")
    leave_room(limited, NEW_TABLES, 0)
    assert one.refusal("rematch") == "rate_limited"
    assert one.guest.lobby().refusal("queue", players=2) == "rate_limited"
    assert limited.table(one.code)["rematch"] is None
    leave_room(limited, NEW_TABLES, 1)
    # Neither sending it again nor following it opens another.
    assert one.do("rematch", id="again") == one.do("rematch", id="again")
    other.do("rematch")
    assert other.guest.open_table()["code"] == "rate_limited"


def test_a_socket_is_no_way_to_guess_codes(limited):
    [ada] = limited.seated("Ada")
    assert close_code(limited.socket("/ws/tables/22222222")) == 4404
    leave_room(limited, WRONG_CODES, 0)
    assert is_turned_away(limited.socket("/ws/tables/33333333", 1))
    assert is_turned_away(limited.socket(f"/ws/tables/{ada.code}", 0))
    assert ada.guest.join(ada.code).table["code"] == ada.code


def test_chat_is_counted_over_both_processes(limited):
    [ada] = limited.seated("Ada")
    tabs = [ada, ada.guest.join(ada.code, via=1)]
    for n in range(chat.BURST):
        tabs[n % 2].do("chat", text="Hello")
    assert [tab.refusal("chat", text="Hello") for tab in tabs] == 2 * ["rate_limited"]
