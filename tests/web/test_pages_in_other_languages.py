"""What must hold of pages and files in any language, however its catalogue words things."""

import asyncio
import re
from html import escape

import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext

from farkelsite.accounts.models import Player
from farkelsite.http.admission import Entrance
from farkelsite.http.limits import Limit
from games.engine import Rules
from games.models import Table
from games.templatetags.places import as_place
from tests.notifications.conftest import browser_of
from tests.support.accounts import accounts
from tests.support.direct import Direct
from tests.web.test_tournament_page import finished, path_of

pytestmark = pytest.mark.django_db

SEPARATORS = {"en": ",", "de": ".", "es": ".", "fr": "\N{NARROW NO-BREAK SPACE}"}


def reader(language):
    return Client(headers={"Accept-Language": language})


def language_in(page):
    return re.search(r'<html lang="(\w+)"', page)[1]


def test_the_rules_form_writes_numbers_as_each_reader_would():
    for language, separator in SEPARATORS.items():
        page = reader(language).get("/new")
        target = f"10{separator}000"
        assert f'name="target" value="{target}"' in page.text
        assert f'data-amount="{target}"' in page.text
        assert f'data-target="5{separator}000"' in page.text
        assert page.context["layout"].for_scripts["presets"]["classic"]["target"] == target


@pytest.mark.parametrize("language", ["de", "fr"])
@pytest.mark.parametrize("separator", ["", ",", ".", " ", "\u00a0", "\u202f", "\u2009"])
def test_thousands_may_be_marked_in_any_way_whatever_the_language(language, separator):
    sent = {"player_1": "Ada", "player_2": "Ben", "target": f"12{separator}000"}
    reader(language).post("/pad", sent)
    assert Table.objects.get().rules["target"] == 12000


def test_a_rule_at_fault_has_its_range_in_the_readers_numbers():
    problem = reader("de").get("/rules/check?target=50").json()["problems"]["target"]
    assert re.findall(r"\d[\d.,]*\d", problem) == ["1.000", "50.000"]


@pytest.mark.parametrize("language", ["de", "fr"])
def test_an_error_page_made_before_the_middleware_has_run_is_in_the_readers_language(
    settings, language
):
    settings.SESSION_COOKIE_SECURE = True
    with translation.override("es"):
        page = reader(language).get("/", headers={"Host": "not a host"})
    assert (page.status_code, language_in(page.text)) == (400, language)


def test_an_error_page_is_in_the_language_that_a_player_chose(abc, monkeypatch):
    Player.objects.filter(pk=abc[0].pk).update(language="fr")
    browser = browser_of(abc[0])
    browser.raise_request_exception = False

    def outage(*_):
        raise OperationalError

    monkeypatch.setattr("games.web.table.pages.load", outage)
    for path, status in [("/nowhere", 404), ("/t/22222222", 503)]:
        page = browser.get(path, headers={"Accept-Language": "de"})
        assert (page.status_code, language_in(page.text)) == (status, "fr")


def test_each_one_in_a_crowd_is_turned_away_in_their_own_language(settings):
    async def turned_away(*headers):
        sent = []

        async def send(message):
            sent.append(message)

        await Entrance(None, at_once=1, most=0)({"path": "/", "headers": headers}, None, send)
        return sent[-1]["body"].decode()

    german = (b"accept-language", b"de-AT,de;q=0.9")
    french = (b"cookie", f"a=b; {settings.LANGUAGE_COOKIE_NAME}=fr".encode())
    for headers, language in [([german], "de"), ([german, french], "fr"), ([], "en")]:
        page = asyncio.run(turned_away(*headers))
        assert language_in(page) == language
        with translation.override(language):
            assert escape(gettext("The site is busy")) in page


def test_a_limit_is_worded_for_its_reader_and_not_where_it_was_counted():
    # A sentence from Django's own catalogue.
    advice = Limit("any", 1, 60, too_many="This field is required.").advice(61)
    assert str(advice) == "This field is required. Try again in 2 minutes."
    with translation.override("de"):
        assert str(advice).startswith("Dieses Feld")


def test_places_have_their_english_endings():
    places = ["1st", "2nd", "3rd", "4th", "11th", "12th", "13th", "21st", "22nd", "101st", "111th"]
    assert [as_place(int(place[:-2])) for place in places] == places


def test_files_are_the_same_in_every_language():
    [dora] = accounts("Dora")
    nameless = Player.objects.create_guest(None)
    code = Direct.seated(dora, nameless, rules=Rules(target=2500)).start().play_out().code
    standings = path_of(finished(3, rounds=1), "/standings.csv")
    browser = browser_of(dora)
    for path in (
        f"/t/{code}/record.json",
        f"/t/{code}/scores.csv",
        standings,
        reverse("download_data"),
    ):
        files = [browser.get(path, headers={"Accept-Language": each}) for each in SEPARATORS]
        assert [file["Content-Language"] for file in files] == list(SEPARATORS)
        assert {(file.status_code, file.content) for file in files} == {(200, files[0].content)}
