import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.site import Site
from tests.support.waiting import until

ONE_TURN = {"ending": "rounds", "rounds": 1, "opening": 0}


class Club:
    """Eight who play in pairs, spread over the site's processes."""

    def __init__(self, site, pool, rounds):
        self.site, self.pool, self.olga = site, pool, site.guest("Olga")
        settings = {"name": "Rush", "table_size": 2, "rounds": rounds, "rules": ONE_TURN}
        self.code = self.olga.tournament("", **settings)["code"]
        guests = [site.guest(f"P{n}", via=n) for n in range(8)]
        list(pool.map(lambda guest: guest.tournament(f"/{self.code}/join"), guests * 2))
        self._guests = {guest.id: guest for guest in guests}

    def when(self, **fields):
        def read():
            tournament = self.site.get(f"/api/tournaments/{self.code}").json()
            return tournament.items() >= fields.items() and tournament

        # A job that a crash has cut short waits for its lease.
        return until(read, f"a tournament with {fields}", patience=60)

    def end_together(self, number):
        rows = self.when(round=number)["standings"]
        sockets = self.pool.map(lambda row: self._guests[row["player"]].join(row["table"]), rows)
        movers = [s for s in list(sockets) if s.until(lambda table: table["turn"]).is_mover()]
        list(self.pool.map(lambda socket: socket.do("resign"), movers))

    def games_by_round(self):
        query = """SELECT round, count(DISTINCT code), count(place) FROM games_table
            LEFT JOIN games_placing ON table_id = code WHERE tournament_id = ? GROUP BY round"""
        return sorted(self.site.backstage.sql(query, self.code))


@pytest.fixture
def pool():
    with ThreadPoolExecutor(16) as threads:
        yield threads


def test_each_round_is_made_once_though_its_tables_end_together(site, pool):
    club, follower = Club(site, pool, rounds=3), site.socket("/ws/lobby", via=1)
    follower.send("follow_tournament", code=club.code.lower(), scores=True)
    starts = pool.map(lambda _: club.olga.tournament(f"/{club.code}/start"), range(4))
    assert sorted(reply.get("round", 0) for reply in starts) == [0, 0, 0, 1]
    for number in (1, 2, 3):
        club.end_together(number)
    final = club.when(status="finished")
    assert club.games_by_round() == [(1, 4, 8), (2, 4, 8), (3, 4, 8)]

    follower.next("tournament", tournament=final)
    statuses = {}
    while {statuses.get(table) for table in final["tables"]} != {"finished"}:
        statuses |= {t["code"]: t["status"] for t in follower.next("tournament_scores")["tables"]}


def test_a_crash_as_a_round_ends_neither_skips_the_next_nor_makes_it_twice(tmp_path, pool):
    rounds, random = 3, Random(0)
    with Site(tmp_path) as site:
        club, [server] = Club(site, pool, rounds), site.servers
        club.olga.tournament(f"/{club.code}/start")
        for number in range(1, rounds + 1):
            club.end_together(number)
            time.sleep(random.uniform(0, 0.1))  # to kill it at some step of the seating
            server.kill()
            server.start()
        club.when(status="finished")
        assert club.games_by_round() == [(number, 4, 8) for number in range(1, rounds + 1)]
