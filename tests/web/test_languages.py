import json
import re
from pathlib import Path

import django
import polib
import pytest
from django.test import Client
from django.utils import translation

from farkelsite.accounts import names
from farkelsite.accounts.models import Player
from farkelsite.django_messages import REWORDED
from games.engine import PRESETS, CannotBank
from games.engine.english import Why
from games.engine.scoring import every_keep
from games.protocol.refusals import in_words
from games.wording.keeps import keep_name
from games.wording.rules import rules_in_a_line
from tests.support.accounts import PASSWORD, accounts, sign_up
from tests.support.catalogues import LANGUAGES, english_in, said

pytestmark = pytest.mark.django_db


def browser(language="en"):
    return Client(headers={"Accept-Language": language})


def language_of(client, path="/rules"):
    return re.search(r'<html lang="([\w-]+)"', client.get(path).text)[1]


def choose(client, language):
    return client.post("/language", {"language": language}, headers={"Referer": "/rules"})


def log_in(client):
    client.post("/accounts/login", {"username": "Ada", "password": PASSWORD})
    return client


@pytest.mark.parametrize(
    ("asked", "given"),
    [("es-MX,es;q=0.9", "es"), ("de-CH", "de"), ("it,fr;q=0.5,en;q=0.1", "fr"), ("it", "en")],
)
def test_the_browsers_language_is_the_default(asked, given):
    assert language_of(browser(asked)) == given


def test_the_picker_names_each_language_in_that_language():
    offered = re.findall(r'<button name="language"[^>]*>(\w+)', browser("de").get("/rules").text)
    assert offered == ["English", "Deutsch", "Español", "Français"]


def test_a_choice_outweighs_the_browsers_language_and_works_without_scripts():
    client = browser("de")
    reply = choose(client, "en")
    assert (reply.url, language_of(client)) == ("/rules", "en")
    assert reply.cookies["django_language"]["max-age"] >= 365 * 24 * 60 * 60


@pytest.mark.parametrize("language", ["", "it", "../de", "de\x00"])
def test_a_language_that_is_not_offered_changes_nothing(language):
    choose(client := browser(), "fr")
    assert (choose(client, language).status_code, language_of(client)) == (400, "fr")


def test_an_accounts_choice_reaches_a_device_that_is_logged_in_already():
    accounts("Ada", password=PASSWORD)
    phone, laptop = log_in(browser()), log_in(browser())
    choose(phone, "es")
    assert language_of(laptop) == "es"
    choose(laptop, "de")
    assert language_of(phone) == "de"


def test_a_choice_made_before_signing_up_follows_the_account():
    choose(phone := browser(), "fr")
    sign_up(phone, "Ada")
    assert language_of(log_in(browser("de"))) == "fr"


def test_a_borrowed_phone_has_its_own_language_back_at_log_out():
    Player.objects.create_user("Ada", PASSWORD, language="es")
    choose(phone := browser(), "de")
    assert language_of(log_in(phone)) == "es"
    phone.post("/accounts/logout")
    assert language_of(phone) == "de"


def test_a_language_that_the_site_has_dropped_is_passed_over():
    Player.objects.create_user("Ada", PASSWORD, language="it")
    assert language_of(log_in(browser("fr"))) == "fr"


@pytest.mark.parametrize("path", ["/", "/accounts/login", "/t/22222222", "/nowhere"])
def test_error_pages_too_are_translated_and_have_the_picker(path):
    page = browser("de").get(path).text
    assert '<html lang="de"' in page
    assert '<button name="language" value="fr"' in page


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_page_loads_only_its_own_language_and_keeps_it(language, client):
    [script] = re.findall(r'src="(/languages/[^"]+)', browser(language).get("/").text)
    catalogue = client.get(script)
    assert "immutable" in catalogue["Cache-Control"]
    probes = {each: json.dumps(said(each, "Tap the points first")) for each in LANGUAGES}
    assert [each for each in LANGUAGES if probes[each] in catalogue.text] == [language]
    assert "Cache-Control" not in client.get(script + "0")


def test_english_loads_no_catalogue(client):
    assert "catalogue.js" not in client.get("/").text
    assert client.get("/languages/it/catalogue.js").status_code == 404


def test_the_manifest_is_in_its_pages_language(client, settings):
    settings.SERVESTATIC_USE_FINDERS = True
    path = re.search(r'rel="manifest" href="([^"]+)', browser("es").get("/").text)[1]
    manifest = client.get(path).json()
    assert manifest["description"] == said("es", "Six dice, and the nerve to roll again.")
    assert (manifest["id"], manifest["lang"]) == ("/", "es")
    assert {client.get(icon["src"]).status_code for icon in manifest["icons"]} == {200}


@pytest.mark.parametrize(
    ("language", "points"), [("en", "10,000"), ("es", "10.000"), ("de", "10.000"), ("fr", "10 000")]
)
def test_numbers_follow_the_language_and_the_engine_stays_english(language, points):
    refusal = CannotBank(Why.opening, points=10_000)
    with translation.override(language):
        assert points in in_words(refusal).replace("\N{NARROW NO-BREAK SPACE}", " ")
        assert points in rules_in_a_line(PRESETS["classic"]).replace("\u202f", " ")
    assert refusal.message == "You need 10,000 in one turn to get on the board."


@pytest.mark.parametrize("preset", PRESETS)
def test_keeps_are_named_as_the_engine_names_them_and_in_every_language(preset):
    keeps = list(every_keep(PRESETS[preset]))
    assert [keep_name(keep) for keep in keeps] == [keep.name for keep in keeps]
    for language in LANGUAGES:
        with translation.override(language):
            assert english_in(" ".join(map(keep_name, keeps)), language) == set()


@pytest.mark.parametrize("name", ["Easy Bot", "Deleted player", "Guest"])
def test_a_name_that_the_site_gave_is_translated(name):
    with translation.override("de"):
        assert names.shown(f"{name} (2)") == f"{said('de', name)} (2)"


def test_what_a_person_typed_is_not_translated():
    stored = Player.objects.create_guest("Easy Bot").name
    with translation.override("de"):
        assert names.shown(stored) == said("de", "%(name)s (guest)") % {"name": "Easy Bot"}
        assert names.shown("Rules") == "Rules"


def test_nobody_passes_for_a_bot_in_another_language():
    name = said("es", "Expert Bot")
    assert Player.objects.create_guest(name).name == f"{name} (guest)"


def test_no_account_passes_for_a_guest_in_another_language(client):
    sign_up(client, said("de", "%(name)s (guest)") % {"name": "Anna"})
    assert not Player.objects.exists()


def test_the_messages_that_the_site_rewords_are_still_djangos():
    catalogues = Path(django.__file__).parent.glob("**/locale/es/LC_MESSAGES/django.po")
    assert set(REWORDED) <= {entry.msgid for path in catalogues for entry in polib.pofile(path)}


def test_a_password_like_the_username_is_refused_without_a_fields_english_name():
    page = sign_up(browser("es"), PASSWORD).text
    assert said("es", "The password is too similar to the username or email address.") in page
