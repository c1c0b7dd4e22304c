"""The review of a game, as its player reads it."""

from types import SimpleNamespace

from tests.support.accounts import Member
from tests.support.client import play_out
from tests.support.scenes.pages import borrow_session


def played_by(visitor, site, *others, **setup):
    """The code of a game in which the visitor, as Ada, and the others bank whenever they may."""
    opener, *sockets = site.seated("Opener", *others, **setup)
    opener.do("leave")
    member = Member(site)
    member.post(f"/t/{opener.code}", name="Ada")
    borrow_session(visitor, member)
    ada = member.socket(f"/ws/tables/{opener.code}", via=0)
    ada.guest = SimpleNamespace(id=ada.player)
    sockets.append(ada)
    version = sockets[0].do("start")
    return play_out([socket.reach(version) for socket in sockets])["code"]


def a_review_of_ones_own(tour):
    phone = tour.phone
    code = played_by(phone, tour.site, "Ben", rules={"target": 2500})
    phone.visit(code)
    tour.shows("#story")
    tour.take("story")
    phone.go(f"/t/{code}/review")
    tour.shows("#try-again")
    tour.take("own-review")
    phone[".example"].click()
    tour.shows("#judgement", "Gave up")
    tour.take("costly-move")
    for part in ("Errors", "Scores"):
        phone.open_part(part)
        tour.take(f"review-{part.lower()}")

    alone = {"max_seats": 1, "rules": {"ending": "rounds", "opening": 0}}
    phone.go(f"/t/{played_by(phone, tour.site, **alone)}/review")
    tour.shows("#try-again")
    tour.take("solo-review")


def a_hint_about_the_dice_picked(tour):
    """Under rules that are only estimated, which makes it as long as a hint gets."""
    [ben] = tour.site.seated("Ben", coach=True, rules={"piggyback": True})
    phone = tour.phone.sit(ben.code, "Ada")
    ben.until(lambda table: len(table["seats"]) == 2).do("start")
    while ben.is_mover():
        ben.move()
    tour.stage(ben.code, dice="115552", scores=[500, 500])
    phone["#dice .die[data-value='1']"].first.click()
    phone["#dice .die[data-value='5']"].first.click()
    phone["#hint"].click()
    tour.shows("#hint-text", "for keeping only one 1 + one 5 and rolling on")
    tour.take("long-hint")
    ben.do("resign")


SCENES = (a_review_of_ones_own, a_hint_about_the_dice_picked)
