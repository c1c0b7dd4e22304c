import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_coming_back import Line
from tests.support.cluster import fragile_cluster
from tests.support.services import frozen
from tests.support.visitor import PHONE
from tests.support.waiting import until


@pytest.fixture(scope="module")
def fragile(tmp_path_factory):
    with fragile_cluster(tmp_path_factory.mktemp("fragile")) as site:
        yield site


@pytest.fixture
def about_to_bank(fragile, visitor):
    """Ada on a phone, with her dice picked, and Ben as a program on the other process."""
    [ben] = fragile.seated("Ben")
    ada = visitor(fragile, PHONE, via=1).sit(ben.code, "Ada")
    ben.until(lambda table: len(table["seats"]) == 2 and table["seats"][1]["seed"]).do("start")
    version = fragile.backstage.stage(ben.code, seat=1, dice="523", tray=["111"])
    ada.reach(version)["#dice .die"].first.click()
    return ada, ben.reach(version)


def test_without_the_database_the_page_says_so_and_the_move_waits(fragile, about_to_bank):
    ada, ben = about_to_bank
    version = ada.version
    fragile.postgres.stop()
    try:
        ada.press("Bank 1,050")
        expect(ada["#connection"]).to_have_text("Can’t save yet…")
        expect(ada["#connection"]).to_be_in_viewport(ratio=1)
        expect(ada["#bank-note"]).to_have_text("Waiting to send…")
        assert ben.refusal("roll", version=version, keep=[]) == "unavailable"
        assert ada.version == version
    finally:
        fragile.postgres.start()

    expect(ada["#seats .score"].last).to_have_text("1,050")
    expect(ada["#connection"]).to_have_text("Live")
    assert fragile.table(ben.code)["version"] == ada.version == version + 1


def test_without_redis_a_game_goes_on_across_processes(fragile, about_to_bank):
    ada, ben = about_to_bank
    fragile.redis.stop()
    try:
        ada.press("Bank 1,050")
        expect(ada["#seats .score"].last).to_have_text("1,050")
        ada.reach(ben.reach(ada.version).move())
        ada.page.reload()
        assert ada.live().version == ben.table["version"]
    finally:
        fragile.redis.start()


def test_a_page_that_only_waits_notices_a_dead_connection_by_itself(laptop, visitor):
    [ben] = laptop.seated("Ben")
    ada = visitor(laptop, PHONE)
    line = Line(ada)
    ada.sit(ben.code, "Ada")
    line.cut()
    line.is_up = True
    ada.reach(ben.do("start"))


def test_pongs_that_still_arrive_do_not_hide_that_a_move_was_lost(laptop, visitor):
    [ben] = laptop.seated("Ben")
    ada, pongs, swallowed = visitor(laptop, PHONE), [], []

    def connect(page_end):
        server_end, is_first = page_end.connect_to_server(), not swallowed

        def upstream(text):
            if is_first and (swallowed or '"bank"' in text):
                swallowed.append(text)
            else:
                server_end.send(text)

        def downstream(text):
            page_end.send(text)
            if '"pong"' in text:
                pongs.append(text)

        page_end.on_message(upstream)
        server_end.on_message(downstream)

    ada.context.route_web_socket("**/ws/**", connect)
    ada.sit(ben.code, "Ada")
    ben.until(lambda table: len(table["seats"]) == 2 and table["seats"][1]["seed"]).do("start")
    ada.reach(laptop.backstage.stage(ben.code, seat=1, dice="523", tray=["111"]))
    ada["#dice .die"].first.click()
    # Playwright runs the handlers above only during one of its calls.
    until(lambda: ada.page.title() and pongs, "a pong")
    ada.press("Bank 1,050")
    expect(ada["#seats .score"].last).to_have_text("1,050")
    assert swallowed


def test_corrected_clocks_are_taken_only_for_the_version_that_the_page_has(laptop, visitor):
    [ben] = laptop.seated("Ben", decision_seconds=120)
    ada, sockets = visitor(laptop, PHONE), []

    def connect(page_end):
        page_end.connect_to_server()
        sockets.append(page_end)

    def correct(version, seconds_left):
        turn = ben.table["turn"] | {"seconds_left": seconds_left}
        table = ben.table | {"version": version, "turn": turn}
        sockets[-1].send(json.dumps({"type": "clocks", "table": table}))

    ada.context.route_web_socket("**/ws/**", connect)
    ada.sit(ben.code, "Ada")
    ben.until(lambda table: len(table["seats"]) == 2 and table["seats"][1]["seed"]).do("start")
    ada.reach(version := ben.until(lambda table: table["turn"]).table["version"])
    correct(version, 399)
    expect(ada["#clock"]).to_have_text(re.compile(r"^3\d\d$"))
    correct(version - 1, 599)
    correct(version + 1, 599)
    expect(ada["#clock"]).not_to_have_text(ada["#clock"].inner_text())
    expect(ada["#clock"]).to_have_text(re.compile(r"^3\d\d$"))


def test_a_page_opened_in_an_outage_says_so_and_comes_back_by_itself(fragile, about_to_bank):
    ada, _ = about_to_bank
    with frozen(fragile.postgres.process):
        ada.page.reload()
        expect(ada["h1"]).to_have_text("Back in a moment")
    expect(ada["#connection"]).to_have_text("Live")
    ada.errors[:] = [error for error in ada.errors if "status of 503" not in error]


def test_a_form_sent_in_an_outage_says_how_to_send_it_again(fragile, visitor):
    ada = visitor(fragile, PHONE).go("/")
    with frozen(fragile.postgres.process):
        ada.press("Play the computer")
        expect(ada["main"]).to_contain_text("Reload this page")
    until(lambda: ada.page.reload().ok, "the thaw")
    expect(ada.live()["#play"]).to_be_visible()
    ada.errors[:] = [error for error in ada.errors if "status of 503" not in error]
