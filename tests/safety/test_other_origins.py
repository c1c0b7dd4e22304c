from tests.support.accounts import Member


def test_another_origins_socket_cannot_act_with_a_players_cookie(laptop):
    ada, own = Member(laptop), laptop.url()
    table = ada.post("/new", name="Ada", max_seats=2).headers["Location"].replace("/t/", "/tables/")
    cookie = {"Cookie": f"sessionid={ada.cookies['sessionid']}"}

    def replies(origin):
        headers = cookie | ({"Origin": origin} if origin else {})
        lobby, seat = (laptop.socket(f"/ws{path}", 0, headers) for path in ("/lobby", table))
        return [reply.get("code") for reply in (lobby.ask("unqueue"), seat.ask("sit"))]

    lookalikes = [
        "http://127.0.0.1.evil.example",
        "http://127.0.0.1:1",
        own.replace("127.0.0.1", "localhost"),
    ]
    for origin in ("http://evil.example", "null", None, *lookalikes):
        assert replies(origin) == ["not_signed_in", "not_signed_in"], origin
    assert replies(own) == [None, None]
