import re

import pytest
from playwright.sync_api import expect

from tests.support.daily import socket_of
from tests.support.site import Site
from tests.support.visitor import PHONE


@pytest.fixture(scope="module")
def slow_bots(tmp_path_factory):
    """Its bots move only when they are hurried."""
    with Site(tmp_path_factory.mktemp("slow_bots"), FARKEL_PACE="100") as site:
        yield site


def test_the_guided_turn_leads_to_a_first_roll_with_a_seed_and_no_name(laptop, visitor):
    ada = visitor(laptop, PHONE, reduced_motion="reduce").go("/")
    with ada.page.expect_navigation():
        ada.page.get_by_role("link", name="Learn it in one turn").click()
    ada.press("Roll 6 dice")
    for face in (1, 5):
        ada[f".die[data-value='{face}']"].click()
    expect(ada["#bank"]).to_be_disabled()
    ada.press("Roll 4 dice")
    ada[".die[data-value='6']"].first.click()
    ada.press("Bank 750")
    expect(ada["#worth"]).to_have_text("You banked 750")
    ada.press("Play the computer")
    expect(ada["#play"]).to_be_visible()
    laptop.watch(ada.code).until(lambda table: table["event_count"] > 1)
    assert laptop.record(ada.code)["events"][1]["type"] == "rolled"
    notes = ada.page.evaluate("JSON.stringify(localStorage)")
    assert laptop.table(ada.code)["commitment"] in notes


def test_bots_are_skipped_by_a_tap_and_then_always_and_leave_a_line(slow_bots, visitor):
    ada = visitor(slow_bots, PHONE)
    code = ada.open_table("Ada")
    for seats in ("2 of 8", "3 of 8"):
        ada["#add-bot"].click()
        expect(ada["#seat-count"]).to_have_text(seats)
    ada.press("Start the game")
    expect(ada["#play"]).to_be_visible()
    line = r"Steady Bot.? (banked [\d,]+|farkelled) · .?Steady Bot \(2\).? (banked|farkelled)"
    for skip in ("#skip", "#skip-always", None):
        ada.reach(slow_bots.backstage.stage(code, seat=0, dice="222346", scores=[500, 0, 0]))
        ada.press("Bank 200")
        if skip:
            ada[skip].click()
        expect(ada["#roll-note"]).to_have_text("Start your turn")
        expect(ada["#bots-played"]).to_be_visible()
        expect(ada["#bots-played"]).to_contain_text(re.compile(line))
        ada.page.reload()
        ada.live()


def test_a_keep_is_picked_already_only_if_there_is_no_other(game, stage):
    ada, ben = game()
    picked = ada["#dice .die[aria-pressed=true]"]
    stage(ada, dice="444236")
    expect(picked).to_have_count(3)
    assert ben.next("pick")["positions"] == [0, 1, 2]
    picked.first.click()
    expect(ada["#roll-label"]).to_have_text("Roll 3 dice")
    stage(ada, dice="112346")
    ada.page.reload()
    expect(ada.live()["#roll-note"]).to_have_text("Pick dice first")
    expect(picked).to_have_count(0)


def test_the_bulb_puts_a_hint_away_and_a_shared_result_has_a_name(slow_bots, visitor):
    ada = visitor(slow_bots, PHONE, reduced_motion="reduce")
    ada.go("/").press("Play the computer")
    expect(ada["#play"]).to_be_visible()
    # Whoever is drawn to begin, her page has no first roll of its own still to make.
    table = socket_of(slow_bots, ada)
    table.until(lambda t: (turn := t["turn"]) and (turn["seat"] or turn["dice"]))
    ada.reach(slow_bots.backstage.stage(ada.code, seat=0, dice="152366", scores=[500, 500]))
    for on_show in (True, False, True):
        ada["#hint"].click()
        expect(ada["#hint-reason"]).to_be_visible(visible=on_show)
    expect(ada["#hint-text"]).to_contain_text("for keeping one 1 + one 5")
    table.do("resign")
    ada.press("Share")
    ada.page.get_by_label("The name that others will see").fill("Ada")
    with ada.page.expect_navigation():
        ada.press("Go on")
    assert "Ada: 500" in slow_bots.get(f"/t/{ada.code}/review").text


def test_a_nameless_guest_is_asked_before_sharing_a_review(slow_bots, visitor):
    ada = visitor(slow_bots, PHONE)
    ada.context.add_init_script("navigator.share = async (data) => { window.shared = data }")
    ada.go("/").press("Play the computer")
    expect(ada["#play"]).to_be_visible()
    socket_of(slow_bots, ada).until(lambda table: table["turn"]).do("resign")
    ada.go(f"/t/{ada.code}/review").press("Share")
    for name in ("x" * 100, "Ada"):
        ada.page.get_by_label("The name that others will see").fill(name)
        with ada.page.expect_navigation():
            ada.press("Go on")
    ada.press("Share")
    assert "Ada: 0" in ada.page.evaluate("window.shared.text")


def test_a_nameless_guest_is_asked_before_inviting_anyone(slow_bots, visitor):
    ada = visitor(slow_bots, PHONE)
    ada.go("/").press("Play the computer")
    expect(ada["#seats .name"].first).to_have_text("Guest")
    cookie = "; ".join(f"{each['name']}={each['value']}" for each in ada.context.cookies())
    headers = {"Cookie": cookie, "Origin": slow_bots.url()}
    by_hand = slow_bots.watch(ada.code, headers=headers)
    assert by_hand.refusal("chat", text="Hello") == "not_signed_in"
    assert by_hand.refusal("queue", players=2) == "not_signed_in"
    expect(ada["#chat-form"]).to_have_count(0)
    ada["#open-menu"].click()
    ada.press("Copy the table’s link")
    for name in ("A" * 25, "Ada"):
        ada.page.get_by_label("The name that others will see").fill(name)
        with ada.page.expect_navigation():
            ada.press("Go on")
    expect(ada["#menu"]).to_be_visible()
    expect(ada["#seats .name"].first).to_have_text("Ada")
    expect(ada["#chat-form"]).to_have_count(1)


def test_the_result_tells_of_a_skipped_last_turn_and_shows_the_ladder(slow_bots, visitor):
    ada = visitor(slow_bots, PHONE, reduced_motion="reduce")
    ada.open_table("Ada")
    ada["#bot-level"].select_option("easy")
    ada["#add-bot"].click()
    ada.press("Start the game")
    expect(ada["#play"]).to_be_visible()
    slow_bots.backstage.stage(ada.code, seat=1, scores=[10000, 500], last_round=[1])
    slow_bots.backstage.load_dice(ada.code, 6, farkel=True)
    ada.reach(slow_bots.backstage.new_version(ada.code))["#skip"].click()
    expect(ada["#last-turn"]).to_contain_text(re.compile("Easy Bot.? farkelled"))
    expect(ada["#ladder [aria-current=true]"]).to_have_text("Easy won 1 of 1")
    ada.press("Move up to Steady")
    expect(ada["#seats .name"]).to_have_text(["Ada", "Steady Bot"])
