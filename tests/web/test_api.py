import pytest
from django.test import Client

from games.engine import PRESETS
from tests.support.direct import Direct, guests

pytestmark = pytest.mark.django_db


def post(client, path, body, **headers):
    return client.post(f"/api/{path}", body, content_type="application/json", headers=headers)


@pytest.fixture
def bearer(client):
    return f"Bearer {post(client, 'guests', {'name': ' Ada '}).json()['token']}"


def test_a_guest_opens_a_table_and_is_its_host(client, bearer):
    body = {"preset": "boxed", "rules": {"target": 5000}, "max_seats": 3, "public": True}
    table = post(client, "tables", body, authorization=bearer).json()
    [seat] = table["seats"]
    assert (seat["name"], seat["player"], table["status"]) == ("Ada", table["host"], "waiting")
    assert table["rules"] == PRESETS["boxed"].to_json() | {"target": 5000}
    assert client.get(f"/api/tables/{table['code'].lower()}").json() == table
    assert client.get("/api/tables").json()["tables"] == [table]
    assert client.get("/api/tables?page=2").json()["tables"] == []


def test_a_table_needs_no_body_and_is_private(client, bearer):
    assert not post(client, "tables", "", authorization=bearer).json()["public"]
    assert client.get("/api/tables").json()["tables"] == []


def test_a_game_over_days_is_for_two_with_three_days_a_turn(client, bearer):
    table = post(client, "tables", {"kind": "days"}, authorization=bearer).json()
    settings = ("max_seats", "turn_days", "decision_seconds", "public", "starts_itself")
    assert [table[name] for name in settings] == [2, 3, None, False, True]


def test_keeps(client):
    keeps = post(client, "keeps", {"dice": [5, 2, 1]}).json()["keeps"]
    assert [(keep["dice"], keep["points"]) for keep in keeps] == [
        ([1, 5], 150),
        ([1], 100),
        ([5], 50),
    ]


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("guests", {}, "name"),
        ("guests", {"name": 7}, "name"),
        ("guests", {"name": "\u200b"}, "name"),
        ("guests", '{"name": "\\ud800"}', "name"),
        ("guests", "{", "body"),
        ("guests", "[]", "body"),
        ("guests", "[" * 100_000, "body"),
        ("tables", {"max_seats": 9}, "max_seats"),
        ("tables", {"max_seats": "4"}, "max_seats"),
        ("tables", {"decision_seconds": 9}, "decision_seconds"),
        ("tables", {"public": "yes"}, "public"),
        ("tables", {"kind": "days", "public": True}, "public"),
        ("tables", {"kind": "days", "decision_seconds": 30}, "decision_seconds"),
        ("tables", {"kind": "days", "turn_days": 15}, "turn_days"),
        ("tables", {"turn_days": 3}, "turn_days"),
        ("tables", {"preset": "poker"}, "preset"),
        ("tables", {"rules": {"target": 1234}}, "target"),
        ("tables", {"rules": {"jokers": 1}}, "jokers"),
        ("tables", {"rules": []}, "rules"),
        ("keeps", {"dice": [7]}, "dice"),
        ("keeps", {"dice": [True]}, "dice"),
        ("keeps", {"dice": [1] * 7}, "dice"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refusal_names_the_field(client, bearer, path, body, field):
    response = post(client, path, body, authorization=bearer)
    assert (response.status_code, set(response.json())) == (400, {"code", "message"})
    assert field in response.json()["message"]


def test_bad_queries_and_unknown_tables(client):
    code = Direct.seated(*guests("Ada")).code
    paths = ["tables?page=0", f"tables/{code}/record?from=x", "tables/22222222", "nothing"]
    answers = [(r.status_code, r.json()["code"]) for r in (client.get(f"/api/{p}") for p in paths)]
    assert answers == 2 * [(400, "bad_message")] + 2 * [(404, "not_found")]
    assert client.get(f"/api/tables/{code}/record?from={10**30}").json()["events"] == []


def test_opening_a_table_takes_a_token_or_a_cookie_with_its_csrf_token():
    client = Client(enforce_csrf_checks=True)
    assert post(client, "tables", {}).status_code == 401
    assert post(client, "tables", {}, authorization="Bearer made-up").json()["code"] == "bad_token"
    client.get("/")
    client.post(
        "/you",
        {"name": "Ada", "csrfmiddlewaretoken": client.cookies["csrftoken"].value},
    )
    assert post(client, "tables", {}).status_code == 403
    assert (
        post(client, "tables", {}, x_csrftoken=client.cookies["csrftoken"].value).status_code == 200
    )
