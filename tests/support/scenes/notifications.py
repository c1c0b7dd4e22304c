"""Turning on notifications and mail, and what is said where they can't work."""

import re

from tests.support.accounts import Member
from tests.support.push_service import PushService
from tests.support.scenes.pages import borrow_session
from tests.support.waiting import until


def being_called_back(tour):
    phone, mail = tour.phone, {"FARKEL_EMAIL_URL": "consolemail://"}
    with (
        PushService() as service,
        tour.another_site(FARKEL_PUSH_ORIGINS=service.origin, **mail) as site,
    ):
        phone.url = site.url()
        borrow_session(phone, Member(site).sign_up("Ada"))
        [ben] = site.seated("Ben", kind="days", max_seats=3)
        phone.visit(ben.code).press("Sit down")
        tour.shows("#push-offer-room", "blocks notifications")
        tour.take("blocked")
        tour.stop_at("/notifications", "blocked-advice")

        service.new_phone().stand_in_for(phone.context)
        phone.visit(ben.code)
        tour.shows("#push-offer-room", "your turn")
        tour.take("offer-in-the-room")
        ben.do("start")
        phone.reach(site.backstage.stage(ben.code, seat=0, dice="123346", tray=["5"]))
        tour.shows("#push-offer-play")
        tour.take("offer-in-play")
        phone.press("Notify me")
        tour.shows("#toasts", "Notifications are on")

        site.backstage.sql("UPDATE accounts_player SET email = 'ada@example.org'")
        phone.go("/notifications").press("Mail me")
        tour.shows("main", "Send the link again")
        tour.take("settings")
        log = site.servers[0].log
        link = until(lambda: re.search(r"/notifications/confirm/\S+", log.read_text()), "the mail")
        tour.stop_at(link[0], "confirm")
        phone.press("Yes, mail me")
        tour.shows("main", "confirmed")
        while ben.reach(site.table(ben.code)["version"]).is_mover():
            ben.move()

        def mail_about_the_turn():
            site.backstage.sql("UPDATE games_job SET run_at = ?", site.backstage.moment(0))
            return re.search(r"/notifications/stop/[\w:-]+", log.read_text())

        tour.stop_at(until(mail_about_the_turn, "the turn’s mail")[0], "stop-mail")
        phone.page.goto("about:blank")
