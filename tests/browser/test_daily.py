import re

from playwright.sync_api import expect

from tests.support.daily import date_at, play_to_the_end, socket_of
from tests.support.visitor import PHONE


def test_a_newcomer_plays_leaves_comes_back_and_shares(laptop, visitor):
    ada = visitor(laptop, PHONE, permissions=["clipboard-read", "clipboard-write"])
    ada.hurry()
    ada.go("/")["#todays-game button"].click()
    code, table = ada.live().code, socket_of(laptop, ada)
    expect(ada["#subline"]).to_have_text("Turn 1 of 10")
    ada.move(table.table["turn"])
    ada.go("/")["#todays-game button"].click()
    assert ada.live().code == code
    while (turn := table.reach(ada.version).table["turn"])["round"] < 10:
        ada.move(turn)
    play_to_the_end(table)

    expect(ada["#score"]).to_have_text(f"{table.table['seats'][0]['score']:,}")
    ada.page.wait_for_load_state()
    ada["#share"].click()
    expect(ada["#toasts"]).to_contain_text("opied")
    shared = ada.page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(rf"🎲 Farkel, .+\n[🟩🟨🟥]{{10}}\n.+ missed\n{ada.url}/daily", shared)
    ada.page.go_back()
    expect(ada["#todays-game"]).to_contain_text("1-day streak")


def test_each_visitor_gets_the_game_of_their_own_date(laptop, visitor):
    for zone, hours in (("Pacific/Kiritimati", 14), ("Pacific/Pago_Pago", -11)):
        before, someone = date_at(hours), visitor(laptop, timezone_id=zone)
        someone.page.goto(f"{someone.url}/daily", wait_until="commit")
        action = re.compile(f"/daily/({before}|{date_at(hours + 0.1)})")
        expect(someone["form:has(#play-daily)"]).to_have_attribute("action", action)
