import re

from playwright.sync_api import expect

from tests.support.pad import Keeper
from tests.support.tournament import ONE_TURN, Tournament, connected
from tests.support.tournament_table import RunFromBrowser, seat_round, stay_away
from tests.support.visitor import PHONE

NOT_OFFERED = "#invite, #leave, #open-local, #sit-form, #ask, #rematch, #keep-games, #left-out"
SET_VISIBILITY = (
    "value => Object.defineProperty(document, 'visibilityState', {value, configurable: true})"
)


def offers_nothing_else(visitor):
    expect(visitor[NOT_OFFERED].filter(visible=True)).to_have_count(0)
    expect(visitor.page.get_by_role("button", name="That’s me")).to_have_count(0)


def test_a_player_is_called_to_their_table_and_led_on_from_it(laptop, visitor):
    ada, cleo = visitor(laptop, PHONE), visitor(laptop)
    event = Tournament.made(laptop, decision_seconds=300).enter("Ben")
    event.join(ada, "Ada").page.clock.install()
    ada.go("/rules")
    code = seat_round(event)
    expect(ada["#table-call"]).to_contain_text(re.compile(r"Round 1: go to table 1.*Ben.*\d+ s"))
    ada.press("Go there")
    expect(ada["#room-status"]).to_contain_text("Waiting for")
    expect(ada["#tournament"]).to_contain_text(re.compile(r"Club night\s+Round 1 · Table 1"))
    offers_nothing_else(ada)
    offers_nothing_else(event.join(cleo, "Cleo").visit(code))

    event.programs_at(code)
    expect(cleo["#chances-note"]).to_contain_text("as the turn began")
    offers_nothing_else(cleo)
    cleo.page.evaluate(SET_VISIBILITY, "hidden")
    ada["#open-menu"].click()
    expect(ada["#open-handover"]).to_be_hidden()
    ada.press("Resign")
    expect(ada["#confirm-note"]).to_contain_text("no points")
    ada["#confirm-yes"].click()
    expect(ada["#standings-in"]).to_contain_text("in ")
    offers_nothing_else(ada)
    ada.page.clock.fast_forward(9000)
    assert connected(ada).code == event.code
    expect(ada.visit(code)["#to-standings"]).to_have_text("To the standings")

    following = laptop.url(f"/t/{seat_round(event)}")
    expect(ada.page).to_have_url(following)
    # Whoever leaves their table for another is called back, and not sent back.
    expect(ada.visit(code)["#table-call"]).to_contain_text("Ben")
    # A hidden page would say that its player had come.
    expect(cleo["#table-call"]).to_contain_text("Round 2")
    assert (ada.code, cleo.code) == (code, code)
    cleo.page.evaluate(SET_VISIBILITY, "visible")
    expect(cleo.page).to_have_url(following)
    event.do("finish")


def test_a_no_show_takes_over_or_once_resigned_is_led_to_say_that_they_are_back(laptop, visitor):
    ada = visitor(laptop, PHONE)
    event = Tournament.made(laptop, decision_seconds=300).enter("Ben", "Cleo")
    event.join(ada, "Ada").go("/rules")
    code = seat_round(event)
    ben, _ = event.programs_at(code)
    laptop.backstage.wait(code, 20)
    ben.until(lambda table: any(seat["away"] for seat in table["seats"]))
    expect(ada["#table-call"]).to_contain_text("A stand-in is playing for you")
    ada.press("Go there")
    ben.until(lambda table: not any(seat["away"] for seat in table["seats"]))
    stay_away(laptop, code, "Ada")
    ada["#sitting-out"].click()
    expect(ada.page.get_by_role("button", name="I’m back")).to_be_visible()
    assert ada.code == event.code
    event.do("finish")


def test_the_organiser_keeps_a_pads_score_until_its_round_is_closed(laptop, visitor):
    olga, ada = visitor(laptop, PHONE), visitor(laptop, PHONE)
    event = RunFromBrowser(laptop, olga).enter("Ben")
    event.join(ada, "Ada").go("/rules")
    code = seat_round(event)
    Keeper(olga.visit(code)).play([500])
    Keeper(ada.visit(code)).play([300])
    expect(ada["#standings-in"]).to_have_text(re.compile(r"in (1\d|20) s"))
    for phone in (ada, olga):
        phone.press("Stay here")
    Keeper(olga).correct(row=1, column=2).enter(1000)
    expect(ada["#standings .number"]).to_have_text(["1,000", "500"])
    expect(olga["#pad-after"]).to_be_visible()

    seat_round(event)
    expect(ada["#my-table"]).to_have_text("Sit at table 1")
    expect(olga["#pad-after"]).to_be_hidden()
    expect(olga["#sheet a"]).to_have_count(0)
    event.do("finish")


def test_a_games_last_round_is_not_taken_for_the_tournaments(laptop, visitor):
    ada = visitor(laptop, PHONE)
    rules = ONE_TURN | {"rounds": 2}
    event = Tournament.made(laptop, rules=rules, decision_seconds=300).enter("Ben")
    event.join(ada, "Ada").go("/rules")
    code = seat_round(event)
    [ben] = event.programs_at(code)
    ada.visit(code)
    ben.until(lambda table: table["turn"])
    laptop.backstage.stage(code, seat=1, scores=[900, 500], first=0, rounds_played=1)
    expect(ada["#subline"]).to_have_text("Last turn · 900 to beat")
    event.do("finish")
