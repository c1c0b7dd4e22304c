from concurrent.futures import ThreadPoolExecutor

from tests.support.waiting import until

ONE_TURN = {"ending": "rounds", "rounds": 1, "opening": 0}


def post(guest, path, **body):
    return guest.site.post(f"/api/tournaments{path}", body, guest.via, headers=guest.headers).json()


def test_a_crowd_joins_and_its_tables_end_together_and_each_round_is_made_once(site):
    olga, guests = site.guest("Olga"), [site.guest(f"P{n}", via=n) for n in range(8)]
    code = post(olga, "", name="Rush", table_size=2, rules=ONE_TURN)["code"]
    by_id = {guest.id: guest for guest in guests}
    follower = site.socket("/ws/lobby", via=1)
    follower.send("follow_tournament", code=code.lower(), scores=True)
    assert follower.next("tournament")["tournament"]["standings"] == []

    def tournament_when(condition):
        while not condition(tournament := follower.next("tournament")["tournament"]):
            pass
        return tournament

    def sit_down(row):
        return by_id[row["player"]].join(row["table"])

    def resign_if_first(socket):
        if socket.until(lambda table: table["status"] != "waiting").is_mover():
            socket.do("resign")

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda guest: post(guest, f"/{code}/join"), guests * 2))
        starts = list(pool.map(lambda _: post(olga, f"/{code}/start"), range(4)))
        assert sorted(reply.get("round", 0) for reply in starts) == [0, 0, 0, 1]
        for number in (1, 2, 3):
            now = tournament_when(lambda tournament, n=number: tournament["round"] == n)
            list(pool.map(resign_if_first, list(pool.map(sit_down, now["standings"]))))

    final = tournament_when(lambda tournament: tournament["status"] == "finished")
    query = "SELECT count(*) FROM games_table WHERE tournament_id = ?"
    assert (len(final["standings"]), site.backstage.sql(query, code)) == (8, [(12,)])

    def last_statuses():
        news = (message for message in follower.heard if message["type"] == "tournament_scores")
        statuses = {table["code"]: table["status"] for each in news for table in each["tables"]}
        return {statuses.get(table) for table in final["tables"]}

    until(lambda: last_statuses() == {"finished"} or follower.read(), "the last scores")
