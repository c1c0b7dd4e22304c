"""What pages other than a tournament's own show of it."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from farkelsite.accounts.models import Player
from games.analysis import live_advice
from games.lobby.tournaments import LISTED
from games.players import account_changes
from games.tables.edits import playing
from tests.notifications.conftest import browser_of
from tests.support.accounts import accounts
from tests.support.direct import tables
from tests.tournaments.playing import Event

pytestmark = pytest.mark.usefixtures("clock")


def on_home(browser):
    context = browser.get("/").context
    return [[each.code for each in context[part]] for part in ("own_tournaments", "tournaments")]


def test_the_lobby_lists_public_ones_until_they_end_or_their_organiser_is_banned(client):
    Event(2)
    assert 'id="tournaments"' not in client.get("/").text
    ending, banned = Event(2, public=True), Event(3, public=True, name="<b>Cup</b>")
    ending.do("start")
    page = client.get("/").text
    for text in ("Round 1 of 3", "2 players", "3 players", "&lt;b&gt;Cup"):
        assert text in page
    ending.do("finish")
    assert on_home(client) == [[], [banned.code]]
    account_changes.set_banned(tables(), banned.olga, True)
    assert on_home(client) == [[], []]


def test_the_list_is_bounded_and_takes_no_more_queries(client):
    counts = []
    for more in (1, LISTED):
        for _ in range(more):
            Event(1, public=True)
        with CaptureQueriesContext(connection) as queries:
            listed = on_home(client)[1]
        counts.append(len(queries))
    assert (len(listed), counts[0]) == (LISTED, counts[1])


def test_players_and_the_organiser_have_their_own_once_and_expect_its_calls():
    event = Event(2, public=True)
    olga, ada = browser_of(event.olga), browser_of(event.players[0])
    assert on_home(olga) == on_home(ada) == [[event.code], []]
    assert "data-expects-call" in ada.get("/rules").text
    event.do("leave", event.players[0])
    assert on_home(ada) == [[], [event.code]]
    assert "data-expects-call" not in ada.get("/rules").text


def test_join_by_code_takes_a_tournaments_code_or_link(client):
    code = Event(0).code
    for typed in (f"{code[:4]} {code[4:]}".lower(), f"https://farkel.example/tournaments/{code}"):
        assert client.get("/join", {"code": typed}).url == f"/tournaments/{code}"


@pytest.mark.parametrize("public", [True, False])
def test_a_profile_has_each_place_but_names_a_private_one_only_to_its_owner(public):
    event, [ada] = Event(2, public=public, rounds=1), accounts("Ada")
    event.do("join", ada)
    event.do("start")
    assert 'id="tournaments"' not in Client().get("/players/Ada").text
    event.play_round()
    place = ("1st", "2nd", "3rd")[event.row(ada)["place"] - 1]
    for browser, named in ((browser_of(ada), True), (Client(), public)):
        page = browser.get("/players/Ada").text
        assert f"{place} of 3" in page.partition('id="tournaments"')[2]
        assert (event.code in page, "Club night" in page) == (named, named)


def test_the_review_leads_to_the_tournament_and_offers_no_rematch():
    event = Event(2)
    [code] = event.do("start")["tables"]
    event.play_round()
    page = browser_of(event.players[0]).get(f"/t/{code}/review").text
    assert f'href="/tournaments/{event.code}"' in page
    assert "rematch-call" not in page


def test_a_watchers_chances_stand_still_within_a_turn():
    event = Event(2, rules={"target": 2500})
    event.do("start")
    [table] = event.tables
    table.edit(playing.start)
    while not table.turn["dice"]:
        before = live_advice.chances(table.code, None)["by_seat"]
        table.move()
    assert live_advice.chances(table.code, None)["by_seat"] == before


def test_the_admin_finds_one_and_ends_it_with_its_tables(client):
    event, page = Event(2), "/admin/games/tournament/"
    Event(0, name="Other")
    event.do("start")
    client.force_login(Player.objects.create_superuser("Root"))
    for typed in ("club", f"/tournaments/{event.code}"):
        found = client.get(page, {"q": typed}).context["cl"].result_list
        assert [each.code for each in found] == [event.code]
    assert "_save" not in client.get(f"{page}{event.code}/change/").text
    assert len(client.get(f"/admin/games/table/?tournament={event.code}").context["results"]) == 1
    client.post(page, {"action": "end", "_selected_action": event.code})
    assert (event.now["status"], event.tables[0].events[-1]["reason"]) == ("abandoned", "operator")
