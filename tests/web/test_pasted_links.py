from urllib.parse import quote

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from farkelsite.accounts.models import Player
from games.engine import Rules
from tests.support.direct import Direct

pytestmark = pytest.mark.django_db

ENDINGS = (
    ".",
    ",",
    "/",
    ").",
    "/)",
    "!?",
    '"',
    "”",
    "»",
    "。",
    ">",
    "]",
    "**",
    " ",
    "\u200b",
    "🎲",
)


def account(name):
    return Player.objects.create(name=name, username=name)


def end_of(client, address):
    response = client.get(address, follow=True)
    return response.status_code, response.redirect_chain[-1][0] if response.redirect_chain else None


@pytest.mark.slow
def test_a_page_is_found_with_the_end_of_a_sentence_on_its_address(client, abc):
    code = Direct.seated(*abc[:2], rules=Rules(target=1000)).start().play_out().code
    under_the_table = (f"/t/{code}{part}" for part in ("", "/review", "/scores.csv"))
    for address in ("/leaderboard", "/new?preset=zilch", "/api/docs", *under_the_table):
        for ending in ENDINGS:
            assert end_of(client, address + quote(ending)) == (200, address), ending
    assert end_of(client, "/).") == (200, "/")
    assert end_of(client, f"/T/{code}/REVIEW/") == (200, f"/t/{code.lower()}/review")
    assert end_of(client, "/Rules/?preset=zilch") == (200, "/rules?preset=zilch")


def test_a_possessive_italics_and_a_doubled_slash_are_forgiven(client, abc):
    table = f"/t/{Direct.seated(*abc[:2], rules=Rules(target=1000)).start().play_out().code}"
    for address in (table, f"{table}/review", "/rules"):
        for ending in ("'s", "’s.", "_", "__,"):
            assert end_of(client, address + quote(ending)) == (200, address), ending
    assert client.get("/", PATH_INFO=f"/{table}").url == table
    account("Bob"), account("Bob_")
    assert end_of(client, "/players/Bob's") == (200, "/players/Bob")
    assert end_of(client, "/players/Bob_") == (200, None)


def test_what_apps_and_mailers_add_to_a_link_is_no_house_rule(client):
    for added in ("si=x", "igsh=x", "mibextid=x", "_hsenc=x", "s=20&t=x", "amp;utm_medium=x"):
        page = client.get(f"/rules?preset=zilch&amp;target=2500&{added}", follow=True)
        assert page.context["rules"].target == 2500
        assert "not a house rule" not in page.text, added
    assert "not a house rule" in client.get("/new?taget=2500").text


def test_a_token_keeps_its_case_and_its_last_character(client):
    bob = account("Bob")
    uid, token = (
        urlsafe_base64_encode(str(bob.pk).encode()),
        default_token_generator.make_token(bob),
    )
    link = reverse("password_reset_confirm", args=[uid, token])
    assert client.get(link.replace("accounts", "Accounts") + ").").url == link
    for token in ("aB-", "aB_"):
        assert client.get(f"/t/K7M2QX9D/continue/{token}.").url == f"/t/K7M2QX9D/continue/{token}"


def test_a_name_keeps_the_marks_that_are_its_own(client):
    account("Bob"), account("Bob!")
    assert client.get("/players/Bob!").context["player"].name == "Bob!"
    assert {end_of(client, f"/players/Bob{quote(e)}")[0] for e in ENDINGS} == {200}
    assert end_of(client, "/players/Bob!).") == (200, "/players/Bob!")
    assert end_of(client, "/players/Nobody" + 50 * ".") == (404, "/players/Nobody")
    assert client.get("/accounts/login?next=/players/Bob!").context["next"] == "/players/Bob!"


def test_nothing_else_is_redirected(client):
    for path in ("/nowhere.", "/api/lobby.", "/%2Fexample.org/.", "/%5Cexample.org/"):
        assert client.get(path).status_code == 404
    assert client.post("/new.", {"name": "Ada"}).status_code == 404
