"""Alone on the site: the guided turn, and the ladder of bots."""

from playwright.sync_api import expect

from tests.support.accounts import Member
from tests.support.daily import socket_of
from tests.support.waiting import until


def a_first_turn(tour):
    phone = tour.phone
    tour.stop_at("/learn")
    phone["#roll"].click()
    phone["#dice .die[data-value='1']"].click()
    tour.shows("[data-step=too-few]:not(section)", "500")
    expect(phone[".tumbling"]).to_have_count(0)
    tour.take("learn-picked")
    phone["#roll"].click()
    phone["#dice .die[data-value='6']"].first.click()
    phone["#roll"].click()
    tour.shows("#go-on")
    expect(phone[".tumbling"]).to_have_count(0)
    tour.take("learn-farkel")


def a_win_against_the_computer(tour):
    site, phone = tour.site, tour.phone
    phone.go("/")
    tour.fix_computers_dice()
    phone.press("Play the computer")
    code = phone.live().code

    watcher = site.watch(code).until(lambda table: table["event_count"] > 1)
    phone.reach(watcher.table["version"])
    watcher.close()
    phone["#open-menu"].click()
    phone.press("Copy the table’s link")
    tour.shows("#first-name")
    tour.take("first-name")
    phone.page.keyboard.press("Escape")
    until(lambda: site.table(code)["turn"]["seat"] == 0, "the visitor’s turn")
    tour.stage(code, seat=1, dice="115234", scores=[1200, 900])
    tour.shows("#skips")
    tour.take("skip")
    tour.stage(code, seat=0, dice="222346", scores=[4950, 900], last_round=[0])
    phone["#bank"].click()
    tour.shows("#step-up-steady")
    tour.take("ladder")
    phone.go("/")
    tour.shows("#step-up")
    tour.take("home-ladder")

    # Another game, since a staged one cannot be replayed.
    tour.fix_computers_dice()
    phone.press("Play the computer")
    own = socket_of(site, phone.live())
    own.until(lambda table: table["turn"] and table["turn"]["seat"] == 0).do("resign")
    phone.go(f"/t/{phone.code}/review")
    tour.shows("#habit")
    phone.press("Share")
    tour.shows("#first-name")
    tour.take("review-first-name")

    rival = Member(site).sign_up("Rival")
    rival.post("/accounts/challenges", challengers="anyone")
    phone.go(f"/players/{rival.name}")["[name=when][value=now]"].click()
    tour.shows("#id_name")
    tour.take("challenge-first-name")


def a_table_of_bots(tour):
    [ben] = tour.site.seated("Ben")
    phone = tour.phone.sit(ben.code, "Ada")
    for level in ("easy", "steady", "expert") * 2:
        ben.do("add_bot", level=level)
    tour.site.fix_dice(ben.code, browsers=[1])
    ben.do("start")
    ben.do("resign")
    phone.reach(ben.until(lambda table: table["turn"]["seat"] == 1).table["version"])
    tour.stage(ben.code, seat=1, dice="111234", scores=[0, 500])
    phone.page.keyboard.press("a")
    phone["#bank"].click()
    tour.shows("#bots-played", "Expert Bot (2)")
    tour.take("bots-played")


SCENES = (a_first_turn, a_win_against_the_computer, a_table_of_bots)
