"""A page whose scripts do not arrive tries again, and then says so."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.visitor import PHONE
from tests.support.waiting import until

SCRIPTS = "**/joined/*.js"


@pytest.fixture
def ada(laptop, visitor):
    """`ada.loads` lists the pages that she has loaded."""
    ada = visitor(laptop, PHONE)
    ada.loads = []
    ada.page.on("domcontentloaded", lambda page: ada.loads.append(page.url))
    yield ada
    ada.errors[:] = [e for e in ada.errors if not re.search("Failed to load|MIME type", e)]


def test_a_table_comes_alive_after_its_scripts_fail_once(laptop, ada):
    ada.page.route(SCRIPTS, lambda route: route.abort(), times=1)
    ada.visit(laptop.seated("Ben")[0].code)
    assert len(ada.loads) == 2
    expect(ada["#not-loaded"]).to_be_hidden()


def test_a_page_from_before_an_upgrade_is_replaced(laptop, ada):
    def as_it_was(route):
        page = route.fetch()
        route.fulfill(response=page, body=re.sub(r"/static/\w+/", "/static/older/", page.text()))

    code = laptop.seated("Ben")[0].code
    ada.page.route(f"**/t/{code}", as_it_was, times=1)
    ada.visit(code)
    assert len(ada.loads) == 2


def test_after_two_reloads_the_page_says_so_and_its_button_tries_again(laptop, ada):
    ada.page.route(SCRIPTS, lambda route: route.abort())
    ada.go(f"/t/{laptop.seated('Ben')[0].code}")
    expect(ada["#not-loaded"]).to_contain_text("didn’t load")
    expect(ada["#not-loaded"]).to_be_visible()
    assert len(ada.loads) == 3
    ada.page.unroute(SCRIPTS)
    ada.press("Reload")
    expect(ada.live()["#not-loaded"]).to_be_hidden()


def test_what_has_been_typed_is_not_reloaded_away(ada):
    held = []
    ada.page.route(SCRIPTS, lambda route: held.append(route))
    ada.page.goto(ada.url, wait_until="commit")
    ada.page.get_by_label("Join by code").fill("Ada")
    until(lambda: ada.page.title() and held)
    held[0].abort()
    expect(ada["#not-loaded"]).to_be_visible()
    expect(ada.page.get_by_label("Join by code")).to_have_value("Ada")
    assert len(ada.loads) == 1


def test_a_script_that_hangs_is_spoken_of_until_it_arrives(laptop, ada):
    held = []
    ada.page.clock.install()
    ada.page.route(SCRIPTS, lambda route: held.append(route))
    ada.page.goto(f"{ada.url}/t/{laptop.seated('Ben')[0].code}", wait_until="commit")
    until(lambda: ada["#not-loaded"].count() and held)
    ada.page.clock.fast_forward(15_000)
    expect(ada["#not-loaded"]).to_be_visible()
    held[0].continue_()
    expect(ada.live()["#not-loaded"]).to_be_hidden()


def test_a_browser_that_cannot_draw_the_dice_is_told_so(ada):
    def without_colour_mixing(route):
        styles = route.fetch()
        route.fulfill(response=styles, body=styles.text().replace("color-mix", "unheard-of"))

    expect(ada.go("/")["#old-browser"]).to_be_hidden()
    ada.page.route("**/*.css", without_colour_mixing)
    expect(ada.go("/")["#old-browser"]).to_be_visible()


def test_a_missing_stylesheet_shows_no_notice_that_is_untrue(ada):
    ada.page.route("**/*.css", lambda route: route.abort())
    ada.go("/rules")
    expect(ada[".notice:not([hidden])"]).to_contain_text("didn’t load")
    expect(ada[".notice:visible"]).to_have_count(1)


def test_eight_phones_at_an_invite_stay_within_a_tunnels_200_requests_at_a_time(laptop, visitor):
    code, asked = laptop.seated("Ben")[0].code, []
    phones = [visitor(laptop, PHONE) for _ in range(8)]
    for phone in phones:
        phone.page.on("request", lambda request: asked.append(request.url))
        phone.page.goto(f"{phone.url}/t/{code}", wait_until="commit")
    for phone in phones:
        expect(phone.live().page.get_by_role("button", name="Sit down")).to_be_visible()
        # The last thing that a table asks for.
        phone.page.wait_for_function(
            "() => performance.getEntries().some(({ name }) => name.endsWith('avatars.svg'))"
        )
    assert 8 * 3 <= len(asked) <= 8 * 10
