"""Practice, and a game's mistakes tried again."""

from types import SimpleNamespace

from tests.support.accounts import Member
from tests.support.client import play_out
from tests.support.scenes.pages import borrow_session
from tests.support.waiting import until

PIGGYBACK = {"ending": "rounds", "rounds": 3, "opening": 0, "piggyback": True}


def a_little_practice(tour):
    phone = tour.phone
    tour.stop_at("/practice")
    answer(phone, before=lambda: tour.take("practice-picked"))
    tour.take("practice-verdict")

    learner = Member(tour.site).sign_up("Learner")
    borrow_session(phone, learner)
    _a_game_with_no_mistakes(tour, learner)
    codes = [play_the_steady_way(learner, rules) for rules in ({"target": 2500}, PIGGYBACK)]
    phone.go(f"/t/{codes[0]}/again")
    tour.shows("#place", "Decision 1 of")
    tour.take("try-again")
    answer(phone)
    tour.take("try-again-verdict")
    tour.stop_at(f"/t/{codes[0]}/again?n=all", "try-again-summary")
    phone.go("/practice")
    tour.shows("#place", "From one of your games")
    tour.take("practice-mistake")
    phone.go(f"/t/{codes[1]}/again")
    tour.shows("#place", "Decision 1 of")
    phone.go(f"/t/{codes[1]}/again?n=all").page.get_by_text(phone.named("on offer")).first.click()
    tour.shows("#take")
    tour.take("try-again-offer")
    phone["#take"].click()
    tour.shows("#verdict")
    tour.take("try-again-offer-verdict")
    until(lambda: phone.go(f"/players/{learner.name}")["#errors"].count(), "the reviews")
    tour.take("error-rate")
    tour.newcomer.go(f"/t/{codes[0]}/again")
    tour.take("try-again-not-theirs", visitor=tour.newcomer)


def _a_game_with_no_mistakes(tour, member):
    ben, _ = _begin(member, {})
    ben.do("resign")
    page, path = tour.phone.page, f"/t/{ben.code}/again"

    def still_searching(route):
        if route.request.is_navigation_request():
            route.continue_()
        else:
            route.fulfill(status=202)

    page.route(f"**{path}", still_searching)
    tour.phone.go(path)
    tour.shows("#nothing", "Going through your game")
    tour.take("searching")
    with page.expect_navigation():
        page.unroute(f"**{path}")
    tour.shows("#nothing", "Nothing to try again")
    tour.take("nothing-to-try-again")


def play_the_steady_way(member, rules):
    """A short game, in which they keep all that scores and bank as soon as they may."""
    return play_out(_begin(member, rules))["code"]


def _begin(member, rules):
    [ben] = member.site.seated("Maximiliana Featherstone", rules=rules)
    own = member.socket(f"/ws/tables/{ben.code}")
    own.guest = SimpleNamespace(id=own.player)
    own.until(lambda table: table).do("sit")
    member.site.backstage.fix_dice(ben.code)
    ben.do("start")
    return [ben.until(lambda table: table["turn"]), own]


def answer(visitor, before=lambda: None):
    """Keep every die that scores, and bank if that is allowed."""
    unpicked = visitor[".die[aria-disabled=false][aria-pressed=false]"]
    visitor["#caption:not(:empty)"].wait_for()
    while unpicked.count():
        unpicked.first.click()
    before()
    visitor[".actions [aria-disabled=false]"].last.click()
    visitor["#verdict"].wait_for()


SCENES = (a_little_practice,)
