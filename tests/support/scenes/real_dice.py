"""A score pad, from the names to the sheet."""

from tests.support.pad import FAMILY, Keeper


def a_game_with_real_dice(tour):
    phone, newcomer = tour.phone, tour.newcomer
    tour.stop_at("/pad")
    pad = Keeper(phone).start(*FAMILY, rules="target=2500")
    tour.take("first-turn")
    phone.press("More screens")
    tour.take("more-screens")
    pad["#pad-share [data-close]"].click()
    pad.play([500], [], [1000, 50])
    pad.tap(300, 50)
    tour.take("adding-up")
    pad["#pad-bank"].click()
    tour.shows("#pad-question")
    tour.take("cannot-bank")
    phone.press("Count it as a farkel")
    tour.shows("#pad-headline", "Gran")
    phone.press("Score my dice")
    tour.take("dice")
    pad.keep("1444")
    tour.take("dice-kept")
    phone.press("Use the keypad")
    with tour.holding("Last round"):
        pad.play([50], [2000])
    newcomer.visit(phone.code)
    tour.take("scoreboard", visitor=newcomer)
    pad["nav [data-open=sheet]"].click()
    tour.take("sheet")
    phone.page.keyboard.press("Escape")
    pad.correct(row=1, column=3)
    tour.shows("#pad-cancel")
    tour.take("correcting")
    phone.press("Cancel")
    pad.play([], [], [], [])
    tour.shows("#pad-after")
    tour.take("result")
    tour.stop_at(f"/t/{phone.code}/review", "review")
    tour.stop_at("/", "home")
    tour.stop_at("/games", "all-games")
