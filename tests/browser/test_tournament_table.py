import re

from playwright.sync_api import expect

from tests.support.pad import Keeper
from tests.support.tournament_table import Evening, stay_away
from tests.support.visitor import PHONE

NOT_OFFERED = "#invite, #leave, #open-local, #sit-form, #ask, #rematch, #keep-games, #left-out"


def offers_nothing_else(visitor):
    expect(visitor[NOT_OFFERED].filter(visible=True)).to_have_count(0)
    expect(visitor.page.get_by_role("button", name="That’s me")).to_have_count(0)


def stub_standings(visitor):
    """That page would take the visitor on by itself."""
    visitor.page.route("**/tournaments/*", lambda page: page.fulfill(content_type="text/html"))


def test_a_player_is_called_to_their_table_and_goes_back_to_the_standings(laptop, visitor):
    ada, watcher = visitor(laptop, PHONE), visitor(laptop)
    evening = Evening(laptop, "Ben").enter(ada)
    ada.page.clock.install()
    ada.go("/rules")
    code = evening.seat_round()["Ada"]
    evening.do("pause")
    laptop.backstage.wait(code, -600)
    expect(ada["#table-call"]).to_contain_text(re.compile(r"Round 1: go to table 1.*Ben.*\d+ s"))
    ada.press("Go there")
    expect(ada["#room-status"]).to_contain_text("Waiting for")
    expect(ada["#tournament"]).to_contain_text(re.compile(r"Club night\s+Round 1 · Table 1"))
    offers_nothing_else(ada)
    offers_nothing_else(watcher.visit(code))

    evening.others[0].join(code)
    expect(watcher["#chances-note"]).to_contain_text("as the turn began")
    offers_nothing_else(watcher)
    ada["#open-menu"].click()
    expect(ada["#open-handover"]).to_be_hidden()
    ada.press("Resign")
    expect(ada["#confirm-note"]).to_contain_text("no points")
    stub_standings(ada)
    ada["#confirm-yes"].click()
    expect(ada["#standings-in"]).to_contain_text("in ")
    offers_nothing_else(ada)
    ada.page.clock.fast_forward(9000)
    expect(ada.page).to_have_url(laptop.url(f"/tournaments/{evening.code}"))

    expect(ada.visit(code)["#to-standings"]).to_have_text("To the standings")
    expect(ada["#stay-here"]).to_be_hidden()
    following = evening.seat_round()["Ada"]
    expect(ada.page).to_have_url(laptop.url(f"/t/{following}"))
    # Whoever leaves their table for another is called back, and not sent back.
    expect(ada.visit(code)["#table-call"]).to_contain_text("Ben")
    assert ada.code == code
    evening.do("finish")


def test_a_no_show_who_was_resigned_is_led_to_the_tournament(laptop, visitor):
    ada = visitor(laptop, PHONE)
    evening = Evening(laptop, "Ben", "Cleo").enter(ada)
    code = evening.seat_round()["Ada"]
    ben, _ = (guest.join(code) for guest in evening.others)
    laptop.backstage.wait(code, 20)
    ben.until(lambda table: table["turn"])
    stay_away(laptop, code, "Ada")
    ben.until(lambda table: any(seat["resigned"] for seat in table["seats"]))
    expect(ada.visit(code)["#sitting-out"]).to_be_visible()
    expect(ada["#sitting-out"]).to_have_attribute("href", f"/tournaments/{evening.code}")
    evening.do("finish")


def test_the_organiser_keeps_a_pads_score_until_its_round_is_closed(laptop, visitor):
    olga, ada = visitor(laptop, PHONE), visitor(laptop, PHONE)
    olga.start_with("Olga", "Play with friends")
    evening = Evening(laptop, "Ben", organiser=olga, kind="pad").enter(ada)
    code = evening.seat_round()["Ada"]
    Keeper(olga.visit(code)).play([500])
    Keeper(ada.visit(code)).play([300])
    expect(ada["#standings-in"]).to_have_text(re.compile(r"in (1\d|20) s"))
    ada.press("Stay here")
    Keeper(olga).correct(row=1, column=2).enter(1000)
    expect(ada["#standings .number"]).to_have_text(["1,000", "500"])
    olga.press("Stay here")
    expect(olga["#pad-after"]).to_be_visible()

    following = evening.seat_round()["Ada"]
    expect(ada.page).to_have_url(laptop.url(f"/t/{following}"))
    expect(olga["#pad-after"]).to_be_hidden()
    expect(olga["#sheet a"]).to_have_count(0)
    evening.do("finish")
