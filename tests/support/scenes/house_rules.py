"""The states of a table that only some house rules bring about."""

from tests.support.client import play_out

FIVE_DICE_EXACTLY = {
    "target": 5000,
    "ending": "exact",
    "dice_count": 5,
    "piggyback": True,
    "must_roll_hot_dice": True,
}


def a_game_by_house_rules(tour):
    site, phone = tour.site, tour.phone
    [ben] = site.seated("Maximiliana Featherstone", rules=FIVE_DICE_EXACTLY, coach=True)
    code = phone.sit(ben.code, "Ada").code
    site.fix_dice(code, browsers=[1])
    ben.do("start")

    def stage_anew(**position):
        """By way of another's turn, or the page would keep the dice that it had picked."""
        tour.stage(code, seat=0)
        tour.stage(code, seat=1, **position)

    tour.stage(code, seat=1, scores=[1500, 2000])
    tour.take("five-dice")
    ben.reach(tour.stage(code, seat=0, dice="11246", carried=850)).move()
    tour.shows("#take", "Take 1,050 and roll 3 dice")
    phone.press("No tips")
    tour.take("offer")
    tour.newcomer.visit(code)
    tour.take("offer-watched", visitor=tour.newcomer)
    tour.newcomer.page.close()
    phone["#hint"].click()
    tour.shows("#hint-reason")
    tour.take("offer-hint")
    stage_anew(dice="15", tray=["1"], carried=1050)
    phone[".shortcut"].first.click()
    tour.shows("#bank", "Hot dice")
    tour.take("forced-hot-dice")
    stage_anew(dice="44415", scores=[2550, 4650])
    tour.take("overshoot")
    phone["#dice .die"].first.click(force=True)
    tour.shows("#caption", "past the target")
    tour.take("overshoot-tapped")
    stage_anew(dice="1524", tray=["1"], scores=[2550, 4750])
    phone[".shortcut"].first.click()
    tour.shows("#bank", "Wins the game")
    tour.take("on-the-target")
    stage_anew(dice="524", tray=["15"], scores=[2550, 4750])
    site.backstage.load_faces(code, "13")
    phone[".shortcut"].first.click()
    with tour.holding("Farkel"):
        phone["#roll"].click()
    _a_review_with_a_piggyback(tour)


def _a_review_with_a_piggyback(tour):
    """A game of its own, since a staged one cannot be replayed."""
    rules = {"ending": "rounds", "rounds": 4, "opening": 0, "piggyback": True}
    first, second = tour.site.started("Ben", "Cleo", rules=rules)
    while first.is_mover():
        first.move()
    second.reach(version := first.table["version"])
    first.reach(second.do("roll", version=version, keep=[], piggyback=True))
    tour.phone.go(f"/t/{play_out([first, second])['code']}/review#move-3")
    tour.shows("#replay-table", "takes")
    tour.take("piggyback-review")


def a_game_alone(tour):
    site, phone = tour.site, tour.phone
    [opener] = site.seated("Ben", max_seats=1, rules={"ending": "rounds", "rounds": 3})
    opener.do("leave")
    code = phone.sit(opener.code, "Ada").code
    tour.take("waiting-solo")
    site.fix_dice(code, browsers=[0])
    phone["#start"].click()
    tour.shows("#subline", "Turn 1 of 3")
    tour.take("solo-start")
    tour.stage(code, dice="111246", scores=[650], rounds_played=1)
    phone[".shortcut"].first.click()
    with tour.holding("Last turn"):
        phone["#bank"].click()
    tour.stage(code, dice="555246")
    phone[".shortcut"].first.click()
    phone["#bank"].click()
    tour.shows("#verdict", "2,150 points")
    tour.take("solo-result")
