"""Nothing gives away a date's dice to someone who could still use them."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from games.engine.records.audit import audit
from games.engine.records.reading import read_record
from games.players.export import data_of
from tests.daily.playing import DAY, TODAY, TOMORROW, begin, browser_of, finish, program_of
from tests.support.accounts import accounts
from tests.support.direct import run_jobs


def _routes(resolver=None, prefix="/"):
    for pattern in (resolver or get_resolver()).url_patterns:
        route = prefix + str(pattern.pattern)
        yield from _routes(pattern, route) if isinstance(pattern, URLResolver) else [route]


def paths_to(table):
    routes = {route for route in _routes() if re.match("/(t|api/tables)/<code>", route)}
    assert len(routes) > 10
    return [re.sub("<.+>", "x", route.replace("<code>", table.code)) for route in sorted(routes)]


def all_that_is_shown(browser, table):
    pages = ["/", "/daily", f"/daily/{TODAY}", f"/api/daily?date={TODAY}", "/api/me", "/games"]
    replies = [browser.get(path, follow=True) for path in [*pages, "/practice", *paths_to(table)]]
    return "".join(reply.text for reply in replies)


@pytest.mark.parametrize("ends", [True, False])
def test_a_table_is_closed_to_all_who_have_not_finished_its_date(abc, ends):
    ada, ben, cleo = abc
    table = finish(ada) if ends else begin(ada)
    begin(ben).move()
    finish(cleo, TOMORROW)
    for browser in (Client(), browser_of(ben), browser_of(cleo)):
        assert {browser.get(path).status_code for path in paths_to(table)} == {403}
    assert program_of(ben).get(f"/api/tables/{table.code}/record").json()["code"] == "forbidden"
    assert browser_of(ben).get("/join", {"code": table.code}, follow=True).status_code == 403

    finish(ben)
    for path in (f"/t/{table.code}", f"/api/tables/{table.code}/record"):
        assert browser_of(ben).get(path).status_code == browser_of(ada).get(path).status_code == 200


@pytest.mark.slow
def test_the_secret_is_nowhere_until_the_date_is_over_everywhere(clock):
    ada, ben = accounts("Ada", "Ben")
    table, secret = finish(ada), finish(ben).state.table.secret
    run_jobs()
    clock.run_for(DAY - 1)
    for browser in (browser_of(ada), browser_of(ben), Client()):
        assert secret not in all_that_is_shown(browser, table)
    assert secret not in str(data_of(ada))
    assert program_of(ada).get(f"/api/tables/{table.code}/record").json()["secret"] is None

    clock.run_for(1)
    record = Client().get(f"/t/{table.code}/record.json")
    assert record.json()["secret"] == secret
    assert audit(read_record(record.content)) == table.state.game
    assert secret in Client().get(f"/daily/{TODAY}").text


def test_the_admin_shows_no_secret(abc, admin_client):
    table = finish(abc[0])
    page = admin_client.get(f"/admin/games/table/{table.code}/change/")
    assert page.status_code == 200
    assert table.state.table.secret not in page.text
