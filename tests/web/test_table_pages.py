import re
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session

from farkelsite.accounts.models import Player
from farkelsite.config.assets import STATIC_DIR
from games.process import Process
from tests.support.direct import Direct, guests

pytestmark = pytest.mark.django_db


def test_opening_the_link_seats_nobody_and_creates_nothing(client):
    table = Direct.seated(*guests("Ada"))
    for path in (f"/t/{table.code}", "/", "/watch", "/new", "/rules"):
        assert client.get(path).status_code == 200
    assert (Player.objects.count(), Session.objects.count(), table.names) == (1, 0, ["Ada"])


def test_a_name_seats_a_guest_who_is_remembered_for_a_year(client):
    table = Direct.seated(*guests("Ada"))
    for _ in range(2):
        response = client.post(f"/t/{table.code}", {"name": " Ben "})
    assert (table.names, Player.objects.count()) == (["Ada", "Ben"], 2)
    assert response.cookies["sessionid"]["max-age"] == 365 * 24 * 3600


def test_a_bad_name_is_explained_and_kept_in_the_form(client):
    table = Direct.seated(*guests("Ada"))
    page = client.post(f"/t/{table.code}", {"name": "x" * 25}).text
    assert "at most 24 characters" in page
    assert f'value="{"x" * 25}"' in page
    assert Player.objects.count() == 1


def test_someone_too_late_for_a_seat_is_told_and_watches(client, abc):
    table = Direct.seated(*abc).start()
    assert "in progress" in client.post(f"/t/{table.code}", {"name": "Dev"}, follow=True).text


def test_a_code_leads_to_its_table_however_it_is_typed(client):
    code = Direct.seated(*guests("Ada")).code
    for typed in (f" {code[:4].lower()} {code[4:]} ", f"http://farkel.example/t/{code}"):
        assert client.get("/join", {"code": typed}).url == f"/t/{code}"
    assert client.get(f"/t/{code.lower()}/", follow=True).redirect_chain[-1][0] == f"/t/{code}"
    assert "No table has that code" in client.get("/join", {"code": "22222222"}).text
    assert "8 letters and digits" in client.get("/join", {"code": "hello"}).text
    assert [client.get(path).status_code for path in ("/t/22222222", "/t/%00")] == [404, 404]


@pytest.mark.parametrize(
    ("listen", "public", "link", "warning"),
    [
        ("127.0.0.1", "", "http://localhost:8000", "only on this computer"),
        ("192.168.1.2", "", "http://192.168.1.2:8000", "only on this network"),
        ("127.0.0.1", "https://farkel.example", "https://farkel.example", None),
    ],
)
def test_the_invite_is_the_link_that_reaches_furthest(
    client, settings, listen, public, link, warning
):
    settings.LISTEN_HOST, settings.PUBLIC_URL = listen, public
    code = Direct.seated(*guests("Ada")).code
    page = client.get(f"/t/{code}", headers={"host": "localhost:8000"}).text
    assert f'value="{link}/t/{code}"' in page
    assert (warning in page and "--public-url" in page) if warning else "works only" not in page


def test_a_wrong_host_names_the_setting(client):
    response = client.get("/", headers={"host": "elsewhere.example"})
    assert (response.status_code, "FARKEL_PUBLIC_URL" in response.text) == (400, True)


def test_watch_features_only_public_games(client, abc):
    for public in (False, True):
        code = Direct.seated(*abc, public=public).start().code
        Process.current().sockets.presence.enter(code, str(abc[0].pk))
        assert (code in client.get("/watch").text) == public


def test_an_invite_has_a_preview_and_the_site_can_be_installed(client, abc):
    page = client.get(f"/t/{Direct.seated(abc[0]).code}").content.decode()
    assert 'property="og:title" content="Come and play Farkel"' in page
    image = re.search(r'"og:image" content="http://testserver(.+?)"', page)[1]
    manifest = re.search(r'"manifest" href="(.+?)"', page)[1]
    icons = client.get(manifest).json()["icons"]
    for address in (image, *(urljoin(manifest, icon["src"]) for icon in icons)):
        assert static_file(address).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("system", "browser", "installs"),
    [
        ("iPhone; CPU iPhone OS 16_7_10 like Mac OS X", "Version/16.6", False),
        ("iPhone; CPU iPhone OS 17_1_2 like Mac OS X", "CriOS/120.0", False),
        ("Macintosh; Intel Mac OS X 10_15_7", "Version/17.1", False),
        ("iPhone; CPU iPhone OS 17_2 like Mac OS X", "Version/17.2", True),
        ("iPhone; CPU iPhone OS 18_6 like Mac OS X", "Version/26.0", True),
        ("Macintosh; Intel Mac OS X 10_15_7", "Chrome/140.0", True),
    ],
)
def test_an_iphone_that_would_lose_its_guest_gets_a_bookmark(client, db, system, browser, installs):
    agent = f"Mozilla/5.0 ({system}) AppleWebKit/605.1.15 (KHTML, like Gecko) {browser} Safari/605"
    assert ('rel="manifest"' in client.get("/", headers={"User-Agent": agent}).text) == installs


def static_file(address):
    return STATIC_DIR / address.removeprefix(settings.STATIC_URL)


def test_a_page_that_names_no_icon_gets_the_sites_own(client):
    assert client.get("/favicon.ico").url.endswith("/img/mark.svg")
