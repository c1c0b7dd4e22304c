"""A tournament's own pages, from its form to its podium."""

from tests.support.daily import date_at
from tests.support.push_service import Phone
from tests.support.tournament import ONE_TURN, Tournament

CROWD = (
    *("Ben", "Cleo", "Dev", "Gran", "Maximiliana Wolstone", "Ines", "Jo", "Kwame", "Lena"),
    *("Mo", "Nadia", "Omar", "Priya", "Quentin", "Rosa", "Sven", "Tomoko", "Uma", "Viktor"),
    *("Wen", "Ximena", "Yusuf", "Zoe", "Arjun", "Bea", "Carlos", "Dora", "Emeka", "Freya"),
)


def an_online_tournament(tour):
    site, phone, late = tour.site, tour.phone, tour.newcomer
    Phone(endpoint="").stand_in_for(phone.context)
    tour.stop_at("/tournaments/new", "form")
    phone["#more > summary"].click()
    tour.take("more-choices")

    event = Tournament.made(site, rounds=2, rules=ONE_TURN | {"rounds": 5}).enter(*CROWD)
    tour.stop_at(event.path, "invited")
    event.join(phone, "Ada")
    tour.shows("#push-offer-event", "when a round begins")
    tour.take("joined")
    tables = event.do("start")["tables"]
    event.do("pause")
    phone.live()
    for code in tables:
        site.backstage.wait(code, 20)
    for number, code in enumerate(tables):
        site.watch(code).until(lambda table: table["turn"])
        site.backstage.stage(code, scores=[(n * 1350 + number * 450) % 3000 for n in range(4)])
    event.join(late, "Lou")
    tour.shows("#tables", "1,350", late)
    tour.take("latecomer", late)
    phone.page.go_back()
    tour.shows("#to-table")
    tour.take("in-mid-game")

    for code in tables:
        if site.table(code)["status"] == "playing":
            event.do("end_table", table=code)
    tour.shows("#next", "Paused")
    tour.take("paused")
    phone.press("Leave the tournament")
    phone["#confirm-yes"].click()
    tour.shows("#rejoin")
    tour.take("left")
    phone.press("Join again")
    tour.shows("#my-news", "You’re in")
    event.do("remove", id=event.row("Lou")["id"])
    tour.shows("#removed", visitor=late)
    tour.take("removed", late)
    site.backstage.sql("UPDATE games_entrant SET state = 'absent' WHERE name = 'Ada'")
    event.count_down(600)
    tour.shows("#next", "Next round in")
    tour.take("no-show")
    event.do("finish")
    tour.shows("#games", "round 1")
    tour.take("podium")


def a_tournament_with_real_dice(tour):
    site, phone, player = tour.site, tour.phone, tour.newcomer
    phone.go("/tournaments/new?ending=rounds&rounds=1&opening=0")
    phone["#id_title"].fill("The Featherstonehaugh Family Reunion Cup")
    phone.page.get_by_text(phone.named("With real dice")).click()
    phone.press("Create the tournament")
    event = Tournament.of(site, phone)
    tour.take("nobody-yet")
    event.enter(*CROWD[:10]).join(player, "Ada")
    phone["#add-name"].fill("Great-aunt Hattie")
    phone["#add button"].click()
    tour.shows("#standings", "Hattie")
    tour.take("organising")
    phone.press("Start the tournament")
    tour.shows("#my-table", "Sit at table", player)
    tour.take("where-to-sit", player)
    phone.press("Manage")
    tour.take("managing")
    phone.press("Finish the tournament now")
    tour.take("are-you-sure")
    phone.press("Cancel")
    for number, code in enumerate(event.now["tables"]):
        event.score(code, 1500 + 500 * (number == 0), 600, 350, 0)
    tour.shows("#start", "Start round 2")
    tour.take("between-rounds")
    phone.press("Manage")
    phone.press("Finish the tournament now")
    phone["#confirm-yes"].click()
    phone["#games summary"].click()
    tour.take("shared-places")


def a_tournament_that_is_called_off(tour):
    site, phone = tour.site, tour.phone
    phone.go("/tournaments/new")["#id_title"].fill("Club night")
    phone["#more > summary"].click()
    phone["#id_starts_at"].fill(f"{date_at(72)}T19:00")
    phone.press("Create the tournament")
    event = Tournament.of(site, phone).enter("Ben", "Cleo")
    tour.shows("#standings", "Cleo")
    tour.take("starts-later")
    phone.press("Manage")
    phone.press("Call it off")
    tour.shows("#confirm-question", "Call off")
    phone["#confirm-yes"].click()
    tour.shows("#stage", "called off")
    assert event.now["status"] == "abandoned"
    tour.take("called-off")

    last_round = Tournament.made(site, rounds=1).enter("Ben", "Cleo")
    last_round.do("start")
    phone.go(last_round.path)
    tour.shows("#too-late")
    tour.take("too-late")
    last_round.do("finish")


SCENES = (an_online_tournament, a_tournament_with_real_dice, a_tournament_that_is_called_off)
