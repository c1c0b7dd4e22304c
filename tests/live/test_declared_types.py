"""What a real server sends is exactly what games/protocol declares."""

from typing import Annotated, get_args

import pytest
from pydantic import Field, TypeAdapter, ValidationError

from games.protocol import messages, shapes
from tests.support.client import play_out

MESSAGE = TypeAdapter(Annotated[messages.ServerMessage, Field(discriminator="type")])


def check(adapter, value):
    assert adapter.validate_python(value, strict=True, extra="forbid") == value


def types_heard(*sockets):
    """Checks every message on the way."""
    heard = [message for socket in sockets for message in socket.heard]
    for message in heard:
        check(MESSAGE, message)
        assert all("n" in event for event in message.get("events", ()))
    return {message["type"] for message in heard}


def types_in(*unions):
    kinds = (kind for union in unions for kind in get_args(union))
    return {get_args(kind.__annotations__["type"])[0] for kind in kinds}


def test_every_message_of_a_game_and_its_rematch(site):
    ada, ben = site.seated("Ada", "Ben", coach=True, rules={"target": 1000})
    ada.do("add_bot", level="easy")
    ada.do("remove", seat_id=ada.table["seats"][2]["id"])
    ben.reach(ada.do("start"))
    cleo = site.guest("Cleo").join(ada.code)
    cleo.next("chances")
    cleo.do("ask_to_join")
    assert cleo.table["requests"]
    ada.do("chat", text="Good luck")
    assert site.watch(ada.code).next("chat_history")["messages"]
    mover = next(s for s in (ada, ben) if s.reach(cleo.table["version"]).is_mover())
    version = mover.table["version"]
    mover.do("hint", version=version)
    assert mover.ask("bank", version=version, keep=[])["reason"] == "not_rolled"
    mover.send("pick", version=version, positions=[0])
    mover.send("ping")
    mover.next("pong")
    cleo.next("pick")
    play_out([ada, ben])
    check(TypeAdapter(shapes.GameRecord), site.record(ada.code))

    for socket in (ada, ben):
        socket.do("rematch")
    again = [socket.guest.join(socket.table["rematch"]) for socket in (ada, ben)]
    again[0].ask("start")
    again[0].until(lambda table: table["turn"]).do("resign")
    assert again[0].table["tally"]
    check(TypeAdapter(shapes.Table), site.table(again[0].code))

    unheard = types_in(messages.ServerMessage) - types_heard(ada, ben, cleo, *again)
    elsewhere = types_in(messages.LobbyMessage, messages.TournamentMessage)
    # These two take an operator and an outage, though a server that stalls for a second has one.
    assert unheard - {"clocks"} == elsewhere | {"chat_removed"}


def test_every_message_of_the_lobby(site):
    [host] = site.seated("Cleo", public=True)
    guest = site.guest("Ada")
    ada, ben, cleo = guest.lobby(), site.guest("Ben", via=1).lobby(), host.guest.lobby()
    cleo.send("browse")
    assert cleo.next("tables")["open"]
    assert cleo.next("my_games")["tables"]
    check(TypeAdapter(shapes.TableList), site.get("/api/tables").json())
    ada.do("queue", players=3)
    ada.next("queued")
    while not cleo.next("queue")["waiting"]:
        pass
    ada.do("unqueue")
    ada.next("unqueued")
    assert ada.refusal("queue", players=9) == "bad_message"
    ada.send("ping")
    ada.next("pong")
    for lobby in (ada, ben):
        lobby.do("queue", players=2)
    table = guest.join(ada.next("matched")["code"])
    assert table.table["kind"] == "quick"
    table.do("leave")
    playing, _ = site.started("Dev", "Eve")
    (elsewhere := playing.guest.lobby()).send("listen")
    while not elsewhere.next("summonses")["tables"]:
        pass
    elsewhere.next("invitations")
    elsewhere.send("follow_people", players=[guest.id])
    elsewhere.next("online")
    check(TypeAdapter(shapes.Me), site.get("/api/me", headers=playing.guest.headers).json())
    ben.do("unqueue")
    host.do("leave")
    assert types_heard(ada, ben, cleo, table, elsewhere) >= types_in(messages.LobbyMessage)


def test_every_message_of_a_tournament(laptop):
    olga, follower = laptop.guest("Olga"), laptop.socket("/ws/lobby")
    code = olga.tournament("", name="Club night", kind="pad")["code"]
    for name in ("Ada", "Ben"):
        olga.tournament(f"/{code}/add", name=name)
    check(TypeAdapter(shapes.Tournament), olga.tournament(f"/{code}/start"))
    follower.send("follow_tournament", code=code, scores=True)
    follower.next("tournament_scores")
    assert types_heard(follower) >= types_in(messages.TournamentMessage)


@pytest.mark.parametrize(
    ("path", "body", "shape"),
    [
        ("guests", {"name": "Ada"}, shapes.Guest),
        ("keeps", {"dice": [1, 5, 2]}, shapes.KeepList),
        ("advice", {"scores": [0, 0]}, shapes.Advice),
        ("advice", {}, shapes.Refusal),
    ],
)
def test_the_other_replies(laptop, path, body, shape):
    check(TypeAdapter(shape), laptop.post(f"/api/{path}", body).json())


def test_the_check_notices_a_field_that_is_unknown_missing_or_mistyped(laptop):
    state = laptop.seated("Ada")[0].heard[0]
    table = state["table"]
    [seat] = table["seats"]
    for wrong in (seat | {"mood": 1}, seat | {"score": "0"}, {"seat": 0}):
        with pytest.raises(ValidationError):
            check(MESSAGE, state | {"table": table | {"seats": [wrong]}})
