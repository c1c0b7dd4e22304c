import re
from html import unescape
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from farkelsite.accounts.models import Player
from games.daily.standings import standing_of
from games.models import Block, DailyGame, Day
from games.players import account_changes
from tests.daily import plainly
from tests.daily.playing import (
    DAY,
    TODAY,
    TOMORROW,
    YESTERDAY,
    begin,
    browser_of,
    day_of,
    finish,
    play_at_random,
)
from tests.support.accounts import accounts, beat, play_rounds
from tests.support.direct import Direct, guests, run_jobs, tables


def play_from(browser, path="/daily"):
    return Direct(browser.post(path).url.rpartition("/")[2])


def names_in(page, section):
    return [game.player.name for game in page.context[section]]


def meet_privately(*players):
    table = Direct.seated(*players).start()
    for player in players[1:]:
        table.do(player, "resign")


def test_looking_creates_nothing_and_playing_asks_no_name(client):
    for path in ("/", "/daily", f"/daily/{YESTERDAY}"):
        assert client.get(path).status_code == 200
    assert not Player.objects.exists()
    assert not Day.objects.exists()
    table = play_from(client)
    assert Player.objects.get().nameless
    assert play_from(client).code == table.code
    assert "Carry on" in client.get("/").text
    assert client.get("/").context["lobby"]["my_games"]["tables"] == []


@pytest.mark.parametrize(
    ("offset", "date"),
    [
        ("0", TODAY),
        ("719", TODAY),
        ("780", TOMORROW),
        ("-9999", TODAY),
        ("x", TODAY),
        ("9" * 99, TODAY),
    ],
)
def test_today_is_the_visitors_own_date(client, offset, date):
    client.cookies["utc_offset"] = offset
    play_from(client)
    assert DailyGame.objects.get().day_id.isoformat() == date


@pytest.mark.parametrize("date", ["2027-03-12", "2019-12-31", "2027-02-30", "0000-00-00"])
def test_a_date_with_no_game_has_no_page(client, date):
    assert client.get(f"/daily/{date}").status_code == 404
    assert client.post(f"/daily/{date}").status_code == 404


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        ("2026-12", "December 2026"),
        ("0001-01", "January 2020"),
        ("9999-12", "March 2027"),
        ("x", "March 2027"),
    ],
)
def test_the_calendar_stays_between_its_first_month_and_this_one(client, asked, shown):
    assert f"<h2>{shown}</h2>" in client.get("/daily", {"month": asked}).text


def test_a_past_day_is_practice_and_counts_for_nothing(abc, clock):
    ada = abc[0]
    real, browser = finish(ada), browser_of(ada)
    clock.run_for(DAY)
    practice = play_from(browser, f"/daily/{TODAY}")
    assert play_from(browser, f"/daily/{TODAY}").code == practice.code != real.code
    assert play_rounds(practice, 10).events == real.events
    assert (day_of(ada)["players"], day_of(ada)["mine"]["code"]) == (1, real.code)

    onward = browser.get(f"/t/{practice.code}").context["daily"].get_absolute_url()
    assert "Practice, which doesn’t count" in browser.get(onward).text
    assert browser.get(f"/daily/{TODAY}").context["game"].table_id == real.code

    play_from(browser, f"/daily/{YESTERDAY}").play_out()
    assert day_of(ada, YESTERDAY) == {"date": YESTERDAY, "players": 0, "mine": None, "par": None}
    assert browser.get("/daily").context["streak"] == 1


def test_a_game_that_a_log_in_made_practice_says_why(abc, clock):
    guest, [account] = abc[0], accounts("Dev")
    finish(account)
    clock.pass_by(1)
    later = finish(guest)
    account_changes.carry_over(tables(), guest, account)
    page = browser_of(account).get(f"/daily/{TODAY}", {"game": later.code})
    assert "Only the game that you started first counts" in page.text


def test_the_home_page_offers_a_result_only_where_there_is_one(abc):
    ada, ben, _ = abc
    finish(ada)
    begin(ben).do(ben, "resign")
    assert ">Result</a>" in browser_of(ada).get("/").text
    home = browser_of(ben).get("/").text
    assert "New dice tomorrow" in home
    assert ">Result</a>" not in home


def test_the_result_lists_each_decision_that_cost_something(abc):
    ada = abc[0]
    table = play_at_random(begin(ada), ada, Random(0))
    result = browser_of(ada).get("/daily").context["result"]
    given_up, slips = plainly.given_up(table.events), result["slips"]
    assert sum(slip.cost for slip in slips) == pytest.approx(given_up, abs=0.5)
    assert sum(turn.given_up for turn in result["turns"]) == pytest.approx(given_up, abs=0.5)
    assert sum(turn.banked or 0 for turn in result["turns"]) == table.snapshot["seats"][0]["score"]
    secret = table.state.table.secret
    for slip in slips:
        rolls = [plainly.roll(secret, slip.turn - 1, n, len(slip.dice)) for n in range(20)]
        assert tuple(slip.dice) in rolls


def test_what_is_shared_tells_of_choices_and_not_of_dice(abc):
    ada = abc[0]
    finish(ada)
    finish(ada, TOMORROW)
    page = browser_of(ada).get(f"/daily/{TOMORROW}")
    text = unescape(re.search('data-text="(.+?)"', page.text, re.DOTALL)[1])
    mine = day_of(ada, TOMORROW)["mine"]
    title, squares, figures, streak = text.splitlines()
    assert (title, streak) == ("🎲 Farkel, 11 Mar 2027", "🔥 2-day streak")
    assert re.fullmatch("[🟩🟨🟥]{10}", squares)
    assert figures == f"{mine['score']:,} points, {mine['given_up']:,.0f} missed"
    assert 'data-url="http://testserver/daily"' in page.text


def test_places_are_by_score_and_by_choices_and_equals_share_one(db):
    players = guests("Ada", "Ben", "Cleo", "Dev")
    for player, score, given_up in zip(
        players, (3000, 5000, 3000, 900), (10.4, 80, 9.6, 0), strict=True
    ):
        finish(player)
        run_jobs()
        player.daily_games.update(score=score, given_up=given_up)
    places = [standing_of(player.daily_games.get()) for player in players]
    assert places == [(4, 2, 2), (4, 1, 4), (4, 2, 2), (4, 4, 1)]


def test_friends_are_beside_you_and_only_accounts_are_public(abc):
    ada, ben, cleo = abc
    dev, stranger, program, banned = accounts("Dev", "Eve", "Bot", "Fay")
    meet_privately(ada, ben, cleo, dev)
    beat(ada, stranger)
    Block.objects.create(player=cleo, blocked=ada)
    for player in (*abc, dev, stranger, program, banned):
        finish(player)
    account_changes.declare_program(tables(), program)
    account_changes.set_banned(tables(), banned, True)
    page = browser_of(ada).get("/daily")
    assert sorted(names_in(page, "friends")) == ["Ada", "Ben", "Dev"]
    assert names_in(page, "best") == ["Dev", "Eve"]
    public = Client().get("/daily").text
    assert "a second browser or a solver can’t be detected" in public
    assert "Dev" in public
    assert not re.search(r"\bBen\b", public)
    assert "/t/" not in public


def test_a_game_begun_before_midnight_is_offered_after_it(abc, clock):
    table, browser = begin(abc[0]), browser_of(abc[0])
    clock.run_for(DAY / 2)
    assert f'href="/t/{table.code}"' in browser.get("/daily").text
    clock.run_for(DAY / 2)
    assert table.code not in browser.get("/daily").text


def test_the_page_makes_as_many_queries_however_many_have_played(db):
    ada, *others = accounts(*"ABCDEF")
    finish(ada)
    browser, counts = browser_of(ada), []
    for group in (others[:1], others[1:]):
        meet_privately(ada, *group)
        for player in group:
            finish(player)
        run_jobs()
        browser.get("/daily")
        with CaptureQueriesContext(connection) as queries:
            browser.get("/daily")
        counts.append(len(queries))
    assert counts[0] == counts[1]
