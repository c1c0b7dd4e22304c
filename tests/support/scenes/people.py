"""Playing the same people again: the home page of a regular, challenges and blocks."""

from games.lobby.my_games import DAYS_GAMES_AT_HOME
from tests.support.accounts import Member
from tests.support.scenes.pages import borrow_session
from tests.support.waiting import until


def old_friends(tour):
    site, phone = tour.site, tour.phone
    [ben] = site.seated("Ben")
    cleo = site.guest("Maximiliana Featherstone").join(ben.code)
    cleo.do("sit")
    phone.context.clear_cookies()
    phone.sit(ben.code, "Ada")
    ada = ben.until(lambda table: len(table["seats"]) == 3).table["seats"][2]["player"]
    ben.do("start")
    for loser in (cleo, ben):
        loser.do("resign")
    cleo.close()
    until(lambda: phone.go("/")["#history"].count(), "the result")
    tour.shows("#history", "Won")

    for _ in range(DAYS_GAMES_AT_HOME + 1):
        game = ben.guest.join(ben.guest.open_table(kind="days", invite=[ada])["code"])
        phone["#invitations"].get_by_role("button", name=phone.named("Accept")).click()
        game.until(lambda table: table["turn"])
        while game.is_mover():
            game.move()
        game.do("chat", text="Your go!")
        game.close()
        phone.live().go("/")
    cleo.guest.open_table(invite=[ada], max_seats=2)
    tour.shows("#invitations", "invites you")
    tour.take("home-of-a-regular")
    tour.stop_at("/games", "all-games")
    tour.shows("#invitation-call")
    tour.take("invited")
    phone.press("Later")
    tour.stop_at("/people", "people")
    phone.visit(ben.guest.open_table(kind="days", invite=[ada])["code"])
    tour.take("invited-at-the-table")
    phone.press("Decline")

    phone.page.get_by_role("button", name="Ben").and_(phone["[value=now]"]).click()
    tour.shows("#room-status", "Waiting for")
    tour.take("challenging")
    ben.guest.join(phone.code).do("decline_invitation")
    tour.shows("#declined")
    tour.take("declined")
    tour.stop_at(f"/people/{cleo.guest.id}/block", "block")
    phone.press("Block")
    tour.shows("#blocked")
    tour.take("blocked")

    open_to_all = Member(site).sign_up("Open")
    open_to_all.post("/accounts/challenges", challengers="anyone")
    tour.stop_at(f"/players/{open_to_all.name}", "profile-to-challenge")
    borrow_session(phone, open_to_all)
    tour.stop_at("/accounts/challenges", "who-may-challenge")
    phone.context.clear_cookies()
