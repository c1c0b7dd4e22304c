"""Tournaments in the test's own process, through the routes."""

from functools import cache

from django.test import Client

from games.tables.commands.from_the_site import Arrive
from games.tables.edits import playing
from tests.daily.playing import program_of
from tests.support.accounts import play_rounds
from tests.support.direct import Direct, guests, run_jobs

SHORT = {"ending": "rounds", "rounds": 2, "opening": 0}
LONG = {"target": 50_000}


class Event:
    """Olga organises it, and `count` others have joined."""

    def __init__(self, count, **settings):
        self.olga, *self.players = guests("Olga", *(f"P{n}" for n in range(count)))
        self.client_of = cache(program_of)
        body = {"name": "Club night", "rules": SHORT} | settings
        created = self.client_of(self.olga).post("/api/tournaments", body, "application/json")
        self.code = created.json()["code"]
        for player in self.players:
            self.do("join", player)

    def ask(self, action, player=None, **body):
        path = f"/api/tournaments/{self.code}/{action}"
        return self.client_of(player or self.olga).post(path, body, "application/json")

    def do(self, action, player=None, **body):
        reply = self.ask(action, player, **body)
        assert reply.status_code == 200, reply.json()
        return reply.json()

    def refusal(self, action, player=None, **body):
        return self.ask(action, player, **body).json()["code"]

    @property
    def now(self):
        run_jobs()
        return Client().get(f"/api/tournaments/{self.code}").json()

    @property
    def tables(self):
        return [Direct(code) for code in self.now["tables"]]

    def row(self, player):
        return next(row for row in self.now["standings"] if row["player"] == str(player.pk))

    def table_of(self, player):
        return Direct(self.row(player)["table"])

    def play_round(self):
        for table in self.tables:
            play(table)


def play(table):
    """A short game, with everyone there."""
    if table.state.game is None:
        table.edit(playing.start)
    return play_rounds(table, SHORT["rounds"]) if table.turn else table


def seated(table):
    return [seat.player for seat in table.state.seats]


def arrive(table, *players):
    for player in players or seated(table):
        table.send(Arrive(), player)


def enter(table, scorer, *totals):
    for points in totals:
        table.do(scorer, "enter", version=table.state.table.version, points=points)


def correct(table, scorer, kind, **fields):
    table.do(scorer, kind, version=table.state.table.version, **fields)
