"""A game over days, from the form to a missed turn and a claimed seat."""

from tests.support.over_days import begin, left_waiting, play_turn, play_until_visitor

HOUR = 3600


def a_game_over_days(tour):
    phone, site = tour.phone, tour.site
    phone.go("/new").give_name("Ada")
    phone.page.get_by_text(phone.named("A turn when you can")).click()
    tour.take("form")
    phone.press("Open the table")
    phone.live()
    tour.take("waiting")

    left_waiting(site, phone, "Ada", "Dev")
    others = begin(site, phone, "Ada", "Ben", "Cleo", rules={"opening": 0})
    code = phone.code
    phone.reach(play_until_visitor(others))
    played = play_turn(site, phone)
    site.backstage.leave_turn(code, 50 * HOUR)
    tour.shows("#remind")
    tour.shows("#between-turns .next-game")
    tour.take("between-turns")

    phone.go("/rules")
    play_until_visitor([socket.reach(played + 1) for socket in others])
    phone.visit(code)
    tour.shows("#recap")
    tour.take("recap")
    site.backstage.leave_turn(code, 0)
    play_until_visitor([s.until(lambda table: table["seats"][2]["timeouts"]) for s in others])
    phone.visit(code)
    tour.shows("#recap-warning")
    tour.take("missed-turn")

    claim = site.guest("Ada").join(code).do("claim", seat_id=others[0].table["seats"][2]["id"])
    others[0].do("approve", request=claim)
    tour.shows("#claimed")
    tour.take("claimed")

    phone.open_table("Ada")
    site.guest("Ben").join(phone.code).do("sit")
    phone.press("Start the game")
    tour.shows("#play")
    phone["#open-menu"].click()
    phone.press("Continue over days")
    tour.take("continue")
