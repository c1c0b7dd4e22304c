"""The daily game, as a newcomer finds it and as a regular does."""

from tests.support.accounts import Member
from tests.support.client import Guest
from tests.support.daily import begin, date_at, play_to_the_end, socket_of

# A date's secret is otherwise random, and so would be what its pages show.
TODAYS_DICE, DICE_WITH_A_FARKEL = "7" * 64, "0a" * 32


def todays_game(tour):
    site, phone, today, past = tour.site, tour.phone, date_at(), date_at(-72)
    for day in ((today, TODAYS_DICE), (past, DICE_WITH_A_FARKEL)):
        site.backstage.sql("INSERT INTO games_day VALUES (?, ?) ON CONFLICT DO NOTHING", *day)
    [ben] = site.seated("Ben")
    member = Member(site).sign_up("Maximiliana")
    for other in (ben.guest, Guest(site, 0, None, member.name, member.new_token())):
        code = play_to_the_end(other.join(begin(other, today)["code"]))["code"]
    phone.context.clear_cookies()
    tour.stop_at(f"/t/{code}", "no-spoilers")
    tour.stop_at(f"/daily/{today}", "before")

    phone.sit(ben.code, "Ada")
    ben.until(lambda table: len(table["seats"]) == 2).do("start")
    ben.do("resign")
    phone.go(f"/daily/{today}").press("Play")
    phone.live()
    tour.take("first-turn")
    mine = socket_of(site, phone)
    mine.move()
    mine.do("roll", version=mine.table["version"], keep=mine.table["turn"]["keeps"][-1]["dice"])
    play_to_the_end(mine)
    tour.shows("#friends", "Ben")
    phone["#choices summary"].click()
    tour.take("result")
    tour.stop_at("/", "home")
    tour.stop_at(f"/daily/{past}", "past-day")
    phone.press("Play for practice")
    tour.shows("#daily-game", "Practice")
    play_to_the_end(socket_of(site, phone.live()))
    tour.shows(".score", "doesn’t count")
    tour.shows("#calendar .practised[aria-current]")
    tour.shows(".turns", "Farkel")
    tour.take("past-day-played")
    phone.context.clear_cookies()


SCENES = (todays_game,)
