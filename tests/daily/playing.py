"""Daily games in the test's own process, through the routes."""

from django.test import Client

from farkelsite.accounts.models import Token
from tests.support.accounts import play_rounds
from tests.support.direct import Direct

TODAY, TOMORROW, YESTERDAY = "2027-03-10", "2027-03-11", "2027-03-09"
DAY = 24 * 3600


def program_of(player):
    return Client(headers={"Authorization": f"Bearer {Token.objects.issue(player)}"})


def browser_of(player):
    browser = Client()
    browser.force_login(player, "django.contrib.auth.backends.ModelBackend")
    return browser


def ask_for(player, date=TODAY):
    return program_of(player).post("/api/daily", {"date": date}, "application/json")


def begin(player, date=TODAY):
    return Direct(ask_for(player, date).json()["code"])


def finish(player, date=TODAY):
    return play_rounds(table, 10) if (table := begin(player, date)).turn else table


def day_of(player, date=TODAY):
    return (program_of(player) if player else Client()).get("/api/daily", {"date": date}).json()


def play_at_random(table, player, random):
    while turn := (snapshot := table.snapshot)["turn"]:
        keep = random.choice(turn["keeps"])["dice"] if turn["keeps"] else []
        kind = "bank" if keep and random.random() < 0.3 else "roll"
        table.do(player, kind, version=snapshot["version"], keep=keep)
    return table
