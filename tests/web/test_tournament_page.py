import codecs
import csv
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from farkelsite.accounts.looks import Look
from games.models import Entrant, Table
from games.players import looks
from games.tournaments.snapshots import scores_at
from tests.support.direct import tables
from tests.tournaments.playing import Event, enter

pytestmark = pytest.mark.usefixtures("clock")


def path_of(event, rest=""):
    return f"/tournaments/{event.code}{rest}"


def finished(count, rounds=2):
    event = Event(count, rounds=rounds)
    for _ in range(rounds):
        event.do("start")
        event.play_round()
    assert event.now["status"] == "finished"
    return event


def test_a_name_joins_once_and_looking_joins_nobody():
    event, client = Event(0), Client()
    client.get(path_of(event))
    assert "Type your name first." in client.post(path_of(event), {"name": " "}).text
    assert not Entrant.objects.exists()
    for _ in range(2):
        assert client.post(path_of(event), {"name": "Ada"}).url == path_of(event)
    assert [row["name"] for row in event.now["standings"]] == ["Ada"]


def test_someone_who_was_removed_or_comes_too_late_is_told():
    event, client = Event(0), Client()
    client.post(path_of(event), {"name": "Ada"})
    event.do("remove", id=event.now["standings"][0]["id"])
    assert client.get(path_of(event)).context["opening_state"]["removed"]
    event.do("finish")
    assert 'class="toast"' in Client().post(path_of(event), {"name": "Ben"}, follow=True).text
    assert event.now["standings"] == []


def test_only_the_organiser_gets_the_controls():
    event, olga = Event(0), Client()
    olga.force_login(event.olga)
    assert 'id="managing"' in olga.get(path_of(event)).text
    assert 'id="managing"' not in Client().get(path_of(event)).text


def test_a_preview_names_the_tournament_as_text():
    page = Client().get(path_of(Event(0, name='<b>"Cup" & co'))).text
    assert 'og:title" content="&lt;b&gt;&quot;Cup&quot; &amp; co: a Farkel tournament"' in page
    assert '<b>"Cup' not in page


def test_a_code_is_read_however_it_was_typed():
    event = Event(0)
    assert Client().get(path_of(event).lower()).url == path_of(event)
    for rest in ("", "/games", "/standings.csv"):
        assert Client().get(f"/tournaments/22222222{rest}").status_code == 404


def test_the_last_page_links_to_every_game():
    event = finished(6)
    for rest in ("", "/games"):
        linked = re.findall(r'href="/t/(\w+)"', Client().get(path_of(event, rest)).text)
        assert sorted(linked) == sorted(Table.objects.values_list("code", flat=True))
        assert len(linked) == 4


def test_the_file_has_the_standings_and_no_formula():
    event = Event(2, rounds=1)
    Client().post(path_of(event), {"name": "=1+Zoë"})
    event.do("start")
    event.play_round()
    standings = event.now["standings"]
    content = Client().get(path_of(event, "/standings.csv")).content
    assert content.startswith(codecs.BOM_UTF8)
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert [row["player"] for row in rows] == [s["name"].replace("=", "'=") for s in standings]
    assert [(row["place"], row["points"], row["round_1"]) for row in rows] == [
        ("1", "1.0", "1.0"),
        ("2", "0.5", "0.5"),
        ("3", "0.0", "0.0"),
    ]
    assert [int(row["score"]) for row in rows] == [s["score"] for s in standings]


@pytest.mark.parametrize("rest", ["", "/standings.csv"])
def test_more_players_and_rounds_make_no_more_queries(rest):
    def queries(event):
        with CaptureQueriesContext(connection) as made:
            assert Client().get(path_of(event, rest)).status_code == 200
        return len(made)

    assert queries(finished(2, rounds=1)) == queries(finished(13))


def test_of_two_with_one_colour_the_first_to_join_keeps_it_in_every_round():
    event = Event(2, rounds=4)
    for player in event.players:
        looks.remember(tables(), player, Look("teal"))
    for _ in range(4):
        event.do("start")
        seats = event.tables[0].state.seats
        assert [seat.name for seat in seats if seat.colour == "teal"] == ["P0"]
        event.play_round()


def test_a_player_has_one_face_in_the_standings_at_the_table_and_in_past_games():
    def face(wearer):
        return wearer["colour"], wearer["avatar"]

    event = Event(3, rounds=1, kind="pad")
    chosen = [Look("teal", "lion"), Look("orange", "lion"), Look("teal", "pig")]
    assert len(event.now["standings"]) == 3  # which are now cached
    for player, look in zip(event.players, chosen, strict=True):
        looks.remember(tables(), player, look)
    assert [face(event.row(player)) for player in event.players] == chosen

    event.do("start")
    [table] = scores_at(event.now["tables"]).values()
    seats = sorted(table["seats"], key=lambda seat: seat["name"])
    assert [seat["avatar"] for seat in seats] == ["lion", "lion", "pig"]
    colours = [seat["colour"] for seat in seats]
    assert (colours[1], colours.count("teal"), len(set(colours))) == ("orange", 1, 3)
    assert [seat["place"] for seat in seats] == [None] * 3

    enter(event.tables[0], event.olga, 100, 500, 300, 0, 0, 0)
    [table] = scores_at(event.now["tables"]).values()
    assert [seat["place"] for seat in table["seats"]] == [3, 1, 2]
    games = Client().get(path_of(event, "/games")).text
    assert sorted(re.findall(r'data-colour="(\w+)" data-avatar="(\w+)"', games)) == sorted(chosen)
