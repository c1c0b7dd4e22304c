from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support.client import play_out
from tests.support.waiting import until


def test_200_players_queueing_at_once_each_land_at_exactly_one_table(cluster):
    sizes = 60 * [2] + 60 * [3] + 80 * [4]
    with ThreadPoolExecutor(8) as pool:
        guests = list(pool.map(lambda n: cluster.guest(f"Player {n}", via=n), range(200)))
        sockets = list(pool.map(lambda guest: guest.lobby(), guests))
    sent = [socket.send("queue", players=size) for socket, size in zip(sockets, sizes, strict=True)]
    for socket, command, size in zip(sockets, sent, sizes, strict=True):
        reply = socket.reply(command)
        # On a slow machine the last of them wait too long, and ask again as a page does.
        if reply.get("code") == "unavailable":
            reply = socket.ask("queue", id=command, players=size)
        assert reply["type"] == "ack", reply
    codes = [socket.next("matched")["code"] for socket in sockets]

    seats = cluster.backstage.sql("SELECT player_id::text, table_id FROM games_seat")
    ids = [guest.id for guest in guests]
    assert sorted(seat for seat in seats if seat[0] in ids) == sorted(zip(ids, codes, strict=True))
    assert [Counter(codes)[code] for code in codes] == sizes


def test_a_match_is_told_again_on_reconnecting_and_starts_by_itself(site):
    guests = site.guest("Ada"), site.guest("Ben", via=1)
    lobbies = [guest.lobby() for guest in guests]
    for lobby in lobbies:
        lobby.do("queue", players=2)
    [code] = {lobby.next("matched")["code"] for lobby in (*lobbies, guests[0].lobby(via=1))}
    ada, _ = (guest.join(code) for guest in guests)
    assert ada.until(lambda table: table["turn"]).table["decision_seconds"] == 30
    ada.do("resign")


def test_a_second_tab_shares_the_place_and_closing_both_gives_it_up(site):
    ada, ben = site.guest("Ada"), site.guest("Ben", via=1)
    tabs, onlooker = [ada.lobby(), ada.lobby(via=1)], ben.lobby()
    for tab in tabs:
        tab.do("queue", players=2)
    onlooker.send("browse")
    onlooker.next("queue", waiting=[{"player": ada.id, "name": "Ada", "players": 2}])
    for tab in tabs:
        tab.close()
    present = "SELECT 1 FROM games_ticket WHERE table_id IS NULL AND present_until > ?"
    until(lambda: not site.backstage.sql(present, site.backstage.moment(0)), "Ada to be gone")
    onlooker.do("queue", players=2)
    assert onlooker.next("queued", "matched")["type"] == "queued"
    onlooker.do("unqueue")


def test_a_tables_socket_keeps_a_place_and_hears_of_the_match_only_if_it_listens(site):
    [ada], ben = site.seated("Ada"), site.guest("Ben", via=1).lobby()
    deaf = ada.guest.join(ada.code)
    ada.send("listen")
    ada.next("unqueued")
    (lobby := ada.guest.lobby(via=1)).do("queue", players=2)
    lobby.close()
    ada.next("queued", players=2)
    ben.do("queue", players=2)
    match = ada.next("matched")
    assert (match["code"], match["players"]) == (ben.next("matched")["code"], 2)
    assert 0 < match["seconds_left"] <= 20
    ada.do("unqueue")
    ada.next("unqueued")
    ben.do("unqueue")
    deaf.do("leave")
    assert not {"queued", "matched", "unqueued"} & {message["type"] for message in deaf.heard}


def test_the_lobby_refuses_bad_sizes_and_the_nameless(laptop):
    assert laptop.guest("Ada").lobby().refusal("queue", players=5) == "bad_message"
    assert laptop.socket("/ws/lobby").refusal("queue", players=2) == "not_signed_in"


def test_the_lists_follow_a_table_from_opening_to_playing(site):
    lobby = site.socket("/ws/lobby", via=1)
    lobby.send("browse")
    ada, _ = site.seated("Ada", "Ben", public=True)
    until(lambda: ada.code in str(lobby.next("tables")["open"]))
    ada.do("start")
    until(lambda: ada.code in str(lobby.next("tables")["playing"]))
    ada.do("resign")


def test_bots_play_a_whole_game_and_each_move_is_made_once(site):
    [ada] = site.seated("Ada", rules={"target": 2500})
    for level in ("easy", "steady", "expert"):
        ada.do("add_bot", level=level)
    ada.do("start")
    assert play_out([ada])["status"] == "finished"
    movers = {(event["seat"], event["by"]) for event in ada.events if event["type"] == "rolled"}
    assert movers == {(0, "player"), (1, "bot"), (2, "bot"), (3, "bot")}
    assert ada.events == site.record(ada.code)["events"]
