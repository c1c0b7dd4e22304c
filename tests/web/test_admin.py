import re

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from farkelsite.accounts.models import Player, Token
from games.models import ChatMessage, Rating
from tests.support.accounts import PASSWORD, accounts, beat, log_in, quick_game
from tests.support.direct import Direct

pytestmark = pytest.mark.django_db

PLAYERS, TABLES, CHAT = (
    "/admin/accounts/player/",
    "/admin/games/table/",
    "/admin/games/chatmessage/",
)


@pytest.fixture
def operator(client):
    client.force_login(Player.objects.create_superuser("Olga"))
    return client


def act(operator, page, action, row):
    assert operator.post(page, {"action": action, "_selected_action": row}).status_code == 302


def found(operator, page, **query):
    return [str(row) for row in operator.get(page, query).context["cl"].result_list]


def test_the_admin_is_for_operators(client):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login"
    client.force_login(*accounts("Ada"))
    assert client.get(TABLES, follow=True).status_code == 403


def test_players_and_tables_are_found_as_people_would_type_them(operator, abc):
    [eloise] = accounts("Éloïse")
    table = Direct.seated(eloise)
    Direct.seated(*abc)
    assert (
        found(operator, PLAYERS, q=" ÉLOÏ") == found(operator, PLAYERS, q=eloise.pk) == ["Éloïse"]
    )
    for typed in ("éloïse", table.code.lower(), f"https://farkel.example/t/{table.code}"):
        assert found(operator, TABLES, q=typed) == [table.code]
    assert found(operator, TABLES, seats__player=eloise.pk, status__exact="waiting") == [table.code]


def test_no_page_shows_a_secret_or_needs_inline_script_or_style(operator, abc):
    table = Direct.seated(*abc).start()
    table.do(abc[0], "chat", text="hello")
    rows = {PLAYERS: abc[0].pk, TABLES: table.code, CHAT: ChatMessage.objects.get().pk}
    details = [f"{page}{pk}/{view}/" for page, pk in rows.items() for view in ("change", "history")]
    for path in ["/admin/", *rows, *details]:
        page = operator.get(path)
        assert (page.status_code, table.state.table.secret in page.text) == (200, False)
        assert not re.search(r"<style|\s(style|on\w+)=|<script(?![^>]*\bsrc=)", page.text), path


@pytest.mark.parametrize("query", [f"{TABLES}?secret__gt=8", f"{CHAT}?table__secret__gt=8"])
def test_a_secret_cannot_be_filtered_on(operator, query):
    assert operator.get(query).status_code == 400


def test_ending_a_table_reveals_its_secret_and_changes_no_rating(operator):
    table = quick_game(*accounts("Ada", "Ben"))
    act(operator, TABLES, "end", table.code)
    assert (table.snapshot["status"], table.events[-1]["reason"]) == ("abandoned", "operator")
    assert operator.get(f"/api/tables/{table.code}/record").json()["secret"]
    assert not Rating.objects.exists()


def test_a_ban_resigns_logs_out_and_unlists_until_it_is_lifted(operator):
    ada, ben = accounts("Ada", "Ben", password=PASSWORD)
    table = quick_game(ada, ben)
    log_in(browser := Client(), "Ada")
    act(operator, PLAYERS, "ban", ada.pk)
    assert "A fresh browser" in operator.get(PLAYERS).text
    assert (table.snapshot["winner"], get_user(browser).is_anonymous) == (1, True)
    assert "banned" in log_in(browser, "Ada").text
    assert "banned" not in log_in(browser, "Ada", "wrong").text
    assert not re.search(r"\bAda\b", operator.get("/leaderboard").text)
    act(operator, PLAYERS, "unban", ada.pk)
    assert log_in(browser, "Ada").status_code == 302
    assert "Ada" in operator.get("/leaderboard").text


def test_every_date_on_a_page_is_left_for_the_browser_to_put_in_its_own_zone(client):
    olga, [ben] = Player.objects.create_superuser("Olga"), accounts("Ben")
    client.force_login(olga)
    Token.objects.issue(olga)
    (table := beat(olga, ben)).do(ben, "chat", text="hello")
    act(client, PLAYERS, "ban", ben.pk)
    rows = {PLAYERS: olga.pk, TABLES: table.code, CHAT: ChatMessage.objects.get().pk}
    details = [f"{page}{pk}/change/" for page, pk in rows.items()]
    year = rf"[a-z.,] {timezone.now().year}\b"
    for path in [
        "/players/Olga",
        "/accounts/tokens",
        *rows,
        *details,
        f"{PLAYERS}{ben.pk}/history/",
    ]:
        page, times = re.subn(r"<time .+?data-to-the.+?</time>", "", client.get(path).text)
        has_script = bool(re.search(r"page[./]dates", page))
        assert (times > 0, has_script, re.findall(year, page)) == (True, True, []), path
