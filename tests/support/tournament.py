"""A tournament on a running site, with programs among its players."""

from tests.support.client import play_out
from tests.support.waiting import until

ONE_TURN = {"ending": "rounds", "rounds": 1, "opening": 0}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


class Tournament:
    def __init__(self, site, code, organiser=None):
        self.site, self.code, self.organiser = site, code, organiser
        self.path = f"/tournaments/{code}"
        self.programs = {}

    @classmethod
    def made(cls, site, **settings):
        """By a program."""
        olga = site.guest("Olga")
        body = {"name": "Club night", "rules": ONE_TURN} | settings
        return cls(
            site, site.post("/api/tournaments", body, headers=olga.headers).json()["code"], olga
        )

    @classmethod
    def of(cls, site, visitor):
        """The one whose page the visitor is on."""
        connected(visitor)
        return cls(site, visitor.code)

    @property
    def now(self):
        return self.site.get(f"/api{self.path}").json()

    def until(self, condition):
        return until(lambda: condition(now := self.now) and now, "the tournament")

    def row(self, name):
        return next(row for row in self.now["standings"] if row["name"] == name)

    def do(self, action, guest=None, **body):
        headers = (guest or self.organiser).headers
        reply = self.site.post(f"/api{self.path}/{action}", body, headers=headers)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def enter(self, *names):
        for guest in map(self.site.guest, names):
            self.programs[guest.id] = guest
            self.do("join", guest)
        return self

    def join(self, visitor, name):
        visitor.go(self.path).give_name(name)
        with visitor.page.expect_navigation():
            visitor["#join button"].click()
        return connected(visitor)

    def programs_at(self, code):
        """Their sockets, which tell the table that they have come."""
        players = (seat["player"] for seat in self.site.table(code)["seats"])
        return [self.programs[player].join(code) for player in players if player in self.programs]

    def play_tables(self):
        """This round's, if only programs sit at them."""
        for sockets in [self.programs_at(code) for code in self.now["tables"]]:
            sockets[0].until(lambda table: table["status"] != "waiting")
            play_out(sockets)

    def count_down(self, seconds):
        """Turn a pause into a break of this length, which a site with no pace never takes."""
        backstage = self.site.backstage
        columns = "paused = false, next_round_at = ?, version = version + 1"
        due = backstage.moment(backstage.downtime() - seconds)
        backstage.sql(f"UPDATE games_tournament SET {columns} WHERE code = ?", due, self.code)

    def reach_starting_time(self):
        """Bring it forward, with the job that waits for it."""
        sql, now = self.site.backstage.sql, self.site.backstage.moment(0)
        sql("UPDATE games_tournament SET starts_at = ? WHERE code = ?", now, self.code)
        sql("UPDATE games_job SET run_at = ? WHERE arguments LIKE ?", now, f"%{self.code}%")

    def score(self, code, *totals):
        """At a table with real dice, by one of the programs there."""
        keeper = self.programs_at(code)[0]
        for points in totals:
            keeper.do("enter", version=keeper.table["version"], points=points)


def connected(visitor):
    visitor["#event[data-connection=live]"].wait_for()
    return visitor
