import json
import re

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import URLResolver, get_resolver

from farkelsite.accounts.forms import NEW_ACCOUNTS, SignUpForm
from farkelsite.accounts.models import Player
from games.models import Table, Ticket
from games.players.guests import NEW_GUESTS
from games.protocol.json_input import MAX_DEPTH
from games.tables.edits import handover
from games.tables.quotas import NEW_TABLES, WRONG_CODES, WRONG_CODES_NEARBY
from tests.daily.playing import program_of
from tests.support.accounts import PASSWORD
from tests.support.direct import Direct, guests

HERE = "127.0.0.1"
WRONG = "22222222"


pytestmark = pytest.mark.django_db


def rows():
    return [model.objects.count() for model in (Player, Table, Ticket)]


@pytest.mark.parametrize(
    ("limit", "path", "fields"),
    [
        (NEW_GUESTS, "/you", {}),
        (NEW_GUESTS, "/new", {"max_seats": 3}),
        (NEW_GUESTS, "/t/{}", {}),
        (NEW_GUESTS, "/t/{}", {"late": ""}),
        (NEW_TABLES, "/", {"way": "computer"}),
        (NEW_TABLES, "/", {"way": "now"}),
        (NEW_TABLES, "/new", {"max_seats": 3}),
    ],
)
def test_a_refused_form_says_why_keeps_the_name_and_makes_nothing(client, abc, limit, path, fields):
    path, fields = path.format(Direct.seated(*abc).code), fields | {"name": "Dora"}
    limit.spend(HERE, limit.most)
    before, page = rows(), client.post(path, fields)
    assert (page.status_code, rows()) == (429, before)
    assert 0 < int(page["Retry-After"]) <= limit.seconds
    assert f"{limit.too_many} Try again in 10 minutes." in page.text
    assert 'value="Dora"' in page.text
    assert client.post(path, fields, REMOTE_ADDR="192.0.2.1").status_code == 302


def test_taking_over_a_seat_counts_as_a_new_guest(client, abc):
    state = Direct.seated(*abc).state
    NEW_GUESTS.spend(HERE, NEW_GUESTS.most)
    before, link = rows(), f"continue/{handover.link_token(state, abc[0])}"
    for path in ("claim", link):
        fields = {"seat_id": state.seats[0].pk}
        page = client.post(f"/t/{state.table.code}/{path}", fields, follow=True)
        assert "Too many new players" in page.text
    assert rows() == before


def test_only_a_sign_up_that_would_succeed_counts(rf):
    def problems(again):
        fields = {"username": "Ada", "password1": PASSWORD, "password2": again}
        return SignUpForm(fields, request=rf.post("/")).non_field_errors()

    NEW_ACCOUNTS.charge(HERE, NEW_ACCOUNTS.most - 1)
    assert problems("a slip") == problems(PASSWORD) == []
    assert "Too many new accounts" in problems(PASSWORD)[0]


def paths_with_a_code(patterns=None, prefix="/"):
    """From the URLs themselves, so that a new route can't be forgotten."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + re.sub(r"\(\?P<code>.*?\)|<code>", "{}", str(entry.pattern))
        if isinstance(entry, URLResolver):
            yield from paths_with_a_code(entry.url_patterns, path)
        elif "{}" in path:
            yield re.sub(r"\^|/\?\$|[<>]", "", path)


def test_every_route_counts_a_wrong_code_and_then_hides_a_right_one(client, abc):
    code, paths = Direct.seated(*abc).code, ["/join?code={}", *paths_with_a_code()]
    assert {"/t/{}", "/t/{}/claim", "/api/tables/{}/record"} < set(paths)
    stranger = program_of(*guests("Dev"))

    def status_of(path):
        status = client.get(path).status_code
        body = {"add": {"name": "Gran"}, "remove": {"id": 1}, "end_table": {"table": code}}
        body = body.get(path.rpartition("/")[2], {})
        return (
            stranger.post(path, body, "application/json").status_code if status == 405 else status
        )

    for path in paths:
        cache.clear()
        WRONG_CODES.spend(HERE, WRONG_CODES.most)
        statuses = [status_of(path.format(tried)) for tried in (code, WRONG, code)]
        assert [status == 429 for status in statuses] == [False, True, True], path


def test_a_guesser_does_not_lock_neighbours_out_of_their_own_or_public_tables(client, abc):
    own, public = Direct.seated(abc[0]), Direct.seated(abc[1], public=True)
    other = Direct.seated(abc[2])
    WRONG_CODES.charge(HERE, WRONG_CODES.most + 1)
    client.force_login(abc[0], "django.contrib.auth.backends.ModelBackend")
    assert [client.get(f"/t/{t.code}").status_code for t in (own, public, other)] == [200, 200, 429]
    assert 'value="2222 2222"' in client.get("/join", {"code": "2222 2222"}).text


def test_a_block_of_ipv6_addresses_shares_its_guesses(client):
    WRONG_CODES_NEARBY.spend("2001:db8::/48", WRONG_CODES_NEARBY.most)
    addresses = ("2001:db8:0:7::1", "2001:db8:1::1")
    assert [client.get(f"/t/{WRONG}", REMOTE_ADDR=a).status_code for a in addresses] == [429, 404]


@pytest.mark.parametrize("lists", [MAX_DEPTH - 1, MAX_DEPTH, 10_000])
def test_how_deep_json_may_be(client, lists):
    body = '{"name": ' + "[" * lists + "]" * lists + "}"
    message = client.post("/api/guests", body, "application/json").json()["message"]
    assert ("nested at most 16 deep" in message) == (lists >= MAX_DEPTH)


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null"])
def test_another_origin_cannot_post_with_a_players_cookie(abc, origin):
    """Not even one that knows the CSRF token, as a page on another port of the host can."""
    code, browser = Direct.seated(abc[1]).code, Client(enforce_csrf_checks=True, HTTP_HOST=HERE)
    browser.force_login(abc[0], "django.contrib.auth.backends.ModelBackend")
    browser.get("/")
    token = browser.cookies["csrftoken"].value

    def statuses(origin):
        headers = {"Origin": origin, "X-CSRFToken": token}
        form = {"name": "Mal", "way": "computer", "max_seats": 2}
        paths = ("/", "/new", f"/t/{code}", f"/t/{code}/claim", "/accounts/logout")
        replies = [browser.post("/api/tables", json.dumps({}), "text/plain", headers=headers)]
        replies += [browser.post(path, form, headers=headers) for path in paths]
        assert not any("Access-Control-Allow-Origin" in reply for reply in replies)
        return {reply.status_code for reply in replies}

    before = rows()
    assert (statuses(origin), rows()) == ({403}, before)
    assert statuses(f"http://{HERE}") == {200, 302}
