"""The pages around the table: the lobby, the rules, accounts and errors."""

import re

from tests.support.accounts import PASSWORD, Member
from tests.support.client import play_out
from tests.support.waiting import until


def an_empty_site(tour):
    phone = tour.phone
    tour.stop_at("/", "home")
    for path in ("/rules", "/watch", "/leaderboard", "/accounts/signup", "/accounts/login", "/new"):
        tour.stop_at(path)
    tour.stop_at("/join?code=NOTATABLE", "wrong-code")
    tour.stop_at("/t/NOTATABLE", "no-such-table")
    tour.stop_at("/nowhere")
    phone.go("/accounts/login").context.clear_cookies()
    mistype_password(phone, "Nobody")
    tour.shows("h1", "didn’t go through")
    tour.take("forbidden")


def a_regular(tour):
    site, phone = tour.site, tour.phone
    regular, *rivals = (Member(site).sign_up(name) for name in ("Regular", "W" * 17, "Cleo"))
    borrow_session(phone, regular)
    tour.stop_at(f"/players/{regular.name}", "new-profile")
    tour.stop_at("/games", "no-games")
    tour.stop_at("/people", "no-people")
    for loser, winner in [(rival, regular) for rival in rivals] + [(regular, rivals[0])]:
        code = resign_a_quick_match(loser, winner)
    tour.stop_at(f"/t/{code}", "rated-result")
    tour.stop_at(f"/players/{regular.name}", "profile")
    tour.stop_at(f"/players/{rivals[0].name}", "rival")
    tour.stop_at("/leaderboard", "leaders")
    tour.stop_at("/", "home")
    tour.stop_at("/you")
    for page in ("settings", "look", "password", "email", "program", "delete", "tokens"):
        tour.stop_at(f"/accounts/{page}")
    phone.press("Create a token")
    tour.shows("#new-token")
    tour.take("new-token")

    code = play_out(site.started("Ben", "Cleo", rules={"target": 2500}))["code"]
    phone.go(f"/t/{code}/review#move-4")
    tour.shows("#chance-chart > svg")
    tour.take("replay")
    phone.open_part("Dice")["#check-dice"].click()
    tour.shows("#findings", "check out")
    tour.take("review")

    [ben] = site.seated("Ben")
    phone.visit(ben.code).press("Sit down")
    ben.until(lambda table: len(table["seats"]) == 2).do("start")
    tour.shows("#play")
    other_tab = phone.new_tab()
    other_tab.goto(site.url("/accounts/settings"))
    other_tab.get_by_role("button", name=phone.named("Log out")).click()
    tour.shows("#logged-out")
    other_tab.close()
    tour.take("logged-out")


def a_forgotten_password(tour):
    site, phone = tour.site, tour.phone
    name = Member(site).sign_up("Forgetful").name
    site.backstage.sql(
        "UPDATE accounts_player SET email = ? WHERE username = ?", "f@example.org", name
    )
    mistype_password(phone.go("/accounts/login"), name)
    tour.shows(".problem")
    tour.take("wrong-password")
    for _ in range(4):
        mistype_password(phone, name)
    tour.shows("h1", "Too many")
    tour.take("locked-out")

    tour.stop_at("/accounts/reset")
    phone["[name=email]"].fill("f@example.org")
    phone.press("Send the link")
    tour.shows("h1", "Check your mail")
    tour.take("reset-sent")
    log = site.servers[0].log
    link = until(lambda: re.search(r"/accounts/reset/[\w-]+/[\w-]+", log.read_text()), "the mail")
    tour.stop_at(link[0], "reset-choose")
    tour.stop_at(f"{link[0]}0", "reset-expired")
    with tour.another_site() as without_mail:
        phone.page.goto(without_mail.url("/accounts/reset"))
        tour.take("reset-without-mail")


def a_site_in_trouble(tour):
    with tour.another_site(FARKEL_RATE_LIMITS="on") as site:
        site.expects_tracebacks = True
        code = site.guest("Ada").open_table()["code"]
        site.backstage.sql("UPDATE games_table SET rules = '[1]'")
        assert tour.phone.page.goto(site.url(f"/t/{code}")).status == 500
        tour.shows("h1", "Something went wrong")
        tour.take("server-error")

        no_table = "/t/9KKT86BT"
        until(lambda: any(site.get(no_table).status_code == 429 for _ in range(50)), "the limit")
        assert tour.phone.page.goto(site.url(no_table)).status == 429
        tour.shows("h1", "Not so fast")
        tour.take("too-many")

        site.backstage.sql("ALTER TABLE games_table RENAME TO mislaid")
        page = tour.phone.page
        page.route("**/watch", _without_refresh)
        assert page.goto(site.url("/watch")).status == 503
        tour.shows("h1", "Back in a moment")
        tour.take("unavailable")


def _without_refresh(route):
    """Or the page would load again while it is looked at."""
    reply = route.fetch()
    headers = dict(reply.headers)
    assert headers.pop("refresh")
    route.fulfill(response=reply, headers=headers)


def mistype_password(visitor, name):
    visitor["[name=username]"].fill(name)
    visitor["[name=password]"].fill(f"not {PASSWORD}")
    with visitor.page.expect_navigation():
        visitor.press("Log in")


def borrow_session(visitor, member):
    cookie = {"name": "sessionid", "value": member.cookies["sessionid"], "url": visitor.url}
    visitor.context.add_cookies([cookie])


def resign_a_quick_match(loser, winner):
    lobbies = [member.socket() for member in (loser, winner)]
    for lobby in lobbies:
        lobby.do("queue", players=2)
    [code] = {lobby.next("matched")["code"] for lobby in lobbies}
    sockets = [member.socket(f"/ws/tables/{code}") for member in (loser, winner)]
    sockets[0].until(lambda table: table and table["turn"]).do("resign")
    for socket in (*lobbies, *sockets):
        socket.close()
    return code
