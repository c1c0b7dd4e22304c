"""The home page, and the tabs that are on every page."""

import pytest
from playwright.sync_api import expect

from tests.support.site import Site
from tests.support.visitor import DESKTOP, PHONE


@pytest.fixture(scope="module")
def empty_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("empty")) as site:
        yield site


def test_a_newcomer_sees_six_dice_one_bright_button_and_no_empty_list(empty_site, visitor):
    ada = visitor(empty_site, PHONE).go("/")
    expect(ada[".hero .face"]).to_have_count(6)
    expect(ada[".primary:visible"]).to_have_text(["Play the computer"])
    expect(ada["#play-now"]).to_be_in_viewport(ratio=1)
    expect(ada.page.get_by_label("Your name").filter(visible=True)).to_have_count(0)
    expect(ada["main h2:visible"]).to_have_count(0)
    empty_site.seated("Ben", public=True)
    expect(ada["main h2:visible"]).to_have_text(["Open tables"])


def test_the_computers_level_and_length_are_chosen_and_remembered(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/")
    ada.page.get_by_text("Easy · to 5,000").click()
    ada.page.get_by_label("Expert").check()
    ada.page.get_by_label("to 2,500").check()
    expect(ada["#opponent-chosen"]).to_have_text("Expert · to 2,500")
    ada.press("Play the computer")
    expect(ada["#seats .name"]).to_have_text(["Guest", "Expert Bot"])
    assert laptop.table(ada.code)["rules"]["target"] == 2500
    expect(ada.go("/")["#opponent-chosen"]).to_have_text("Expert · to 2,500")


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_tabs_say_where_you_are(laptop, visitor, device):
    ada = visitor(laptop, device).go("/learn")
    tabs = ada.page.get_by_role("navigation", name="Site")
    expect(tabs.locator("[aria-current]")).to_have_text("Rules")
    for name in ("Today", "Log in", "Play"):
        expect(tabs).to_be_in_viewport(ratio=1)
        tabs.get_by_role("link", name=name).click()
        expect(tabs.locator("[aria-current]")).to_have_text(name)


def test_a_phones_tabs_cover_neither_a_forms_button_nor_the_foot_of_the_page(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/new")
    tabs_begin = ada[".site-nav"].bounding_box()["y"]
    for control in (ada[".within-reach .primary"], ada[".languages button"].last):
        control.focus()
        box = control.bounding_box()
        assert box["y"] + box["height"] <= tabs_begin
