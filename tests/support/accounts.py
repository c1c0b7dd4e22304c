"""Registered players, in the test's own process and on a running site."""

import re
import uuid

from farkelsite.accounts.models import Player
from games.careers.ratings import TURNS_TO_COUNT
from games.strategy.bots.stand_in import stand_in_move
from games.tables.edits import playing
from games.tables.opening import open_quick_table
from tests.support.direct import Direct, now
from tests.support.site import http

PASSWORD = "six ivory dice"


def accounts(*names, password=None):
    return [Player.objects.create_user(name, password) for name in names]


def quick_game(*players):
    table = Direct(open_quick_table(players, now()).table.code)
    table.edit(playing.start)
    return table


def play_rounds(table, rounds=TURNS_TO_COUNT):
    """As one change, which is much quicker."""

    def play(draft):
        seats = draft.game.seats_from(0)
        while any(draft.game.standings[seat].turns < rounds for seat in seats):
            playing.act(draft, stand_in_move(draft.game), "player")

    table.edit(play)
    return table


def beat(winner, *losers, turns=TURNS_TO_COUNT):
    """A quick match that the losers resign, in this order, after so many turns each."""
    table = play_rounds(quick_game(winner, *losers), turns)
    for loser in losers:
        table.do(loser, "resign")
    return table


def sign_up(client, username, again=PASSWORD, **more):
    fields = {"username": username, "password1": PASSWORD, "password2": again}
    return client.post("/accounts/signup", fields | more)


def log_in(client, username, password=PASSWORD, address="127.0.0.1", **more):
    fields = {"username": username, "password": password} | more
    return client.post("/accounts/login", fields, REMOTE_ADDR=address)


def unique(name):
    """For a site that other tests use too."""
    return f"{name}-{uuid.uuid4().hex[:6]}"


class Member:
    """Someone with cookies, who fills in a running site's forms."""

    def __init__(self, site):
        self.site, self.cookies = site, {}

    def request(self, method, path, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        response = http.request(method, self.site.url(path), headers={"Cookie": cookies}, **options)
        self.cookies.update(response.cookies)
        return response

    def post(self, path, **fields):
        if "csrftoken" not in self.cookies:
            self.request("GET", "/accounts/login")
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self.request("POST", path, data=fields)

    def sign_up(self, name):
        self.name = unique(name)
        fields = {"username": self.name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.post("/accounts/signup", **fields).status_code == 302
        return self

    def log_in(self, name):
        assert self.post("/accounts/login", username=name, password=PASSWORD).status_code == 302
        return self

    def new_token(self):
        self.post("/accounts/tokens")
        return re.search(r"<code>(.+)</code>", self.request("GET", "/accounts/tokens").text)[1]

    def socket(self, path="/ws/lobby", via=1):
        headers = {"Cookie": f"sessionid={self.cookies['sessionid']}"}
        socket = self.site.socket(path, via, headers | {"Origin": self.site.url(via=via)})
        socket.player = socket.next("you")["player"]
        return socket
