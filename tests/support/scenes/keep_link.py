"""A guest makes a link to keep, and takes it to another browser."""

from playwright.sync_api import expect


def a_link_to_keep(tour):
    phone, newcomer = tour.phone, tour.newcomer
    ben = tour.site.guest("Ben")
    code = ben.open_table(kind="days", max_seats=3)["code"]
    ben = ben.join(code)
    phone.sit(code, "Ada")
    phone.press("No notifications")
    tour.shows("[data-keep-offer=waiting]")
    tour.take("offer")
    tour.site.fix_dice(code, [1])
    phone.reach(ben.do("start"))
    tour.stage(code, seat=0, dice="123446")
    expect(phone["[data-keep-offer=playing]"]).to_be_hidden()  # one offer a visit
    phone.visit(code)
    tour.shows("[data-keep-offer=playing]")
    tour.take("offer-in-play")
    phone.press("Not now")
    expect(phone["[data-keep-offer=playing]"]).to_be_hidden()
    phone["#open-menu"].click()
    phone.page.get_by_role("link", name=phone.named("Keep your games")).click()
    tour.take("choice")
    phone.press("Make a link to keep")
    link = phone["#kept-link"].input_value()
    tour.take("link")
    tour.stop_at("/keep/mistyped", "dead")

    newcomer.go("/accounts/login").page.get_by_role(
        "link", name=phone.named("Use a link to keep")
    ).click()
    newcomer["#pasted-link"].fill("not this")
    newcomer.press("Continue")
    tour.shows("#pasted-problem", visitor=newcomer)
    tour.take("paste", newcomer)
    newcomer["#pasted-link"].fill(link)
    newcomer.press("Continue")
    tour.shows("h1", "Bring your games here", newcomer)
    tour.take("use", newcomer)
    newcomer.open_table("Countess")
    newcomer.page.goto(link)
    tour.take("join", newcomer)
    newcomer.press("join the games")
    tour.shows("#toasts", "Your games are here", newcomer)
    newcomer.go("/accounts/keep")
    newcomer["summary"].click()
    tour.take("has-a-link", newcomer)
    newcomer.press("Log out")
    tour.shows(".site-nav", "Log in", newcomer)
