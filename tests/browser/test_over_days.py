import pytest
from playwright.sync_api import expect

from tests.support.over_days import begin, left_waiting, play_turn, play_until_visitor
from tests.support.visitor import PHONE

DAY = 24 * 3600


@pytest.fixture
def ada(laptop, visitor):
    return visitor(laptop, PHONE)


def test_the_host_sends_the_link_and_leaves_and_the_game_starts(laptop, visitor, ada):
    ada.go("/new").give_name("Ada")
    ada.page.get_by_label("List it in the lobby").check()
    ada.page.get_by_text("A turn when you can").click()
    expect(ada.page.get_by_label("Time to decide")).to_be_hidden()
    ada.page.get_by_label("Time for a turn").select_option("7 days")
    ada.press("Play to 5,000")
    expect(ada["#shorter"]).to_be_hidden()
    ada.press("Open the table")
    expect(ada.live()["#room-status"]).to_contain_text("You can close the page")
    code = ada.code
    ada.page.close()

    ben = visitor(laptop, PHONE).visit(code)
    ben.page.get_by_label("Your name").fill("Ben")
    ben.press("Sit down")
    expect(ben["#clock"]).to_have_text("7d")
    expect(ben["#seats"]).not_to_contain_text("offline")
    table = laptop.table(code)
    assert (table["rules"]["target"], table["public"]) == (5000, False)


def test_coming_back_shows_what_was_missed_and_a_turn_leads_to_the_next_game(laptop, ada):
    waiting = left_waiting(laptop, ada, "Ada", "Dev")
    others = begin(laptop, ada, "Ada", "Ben", "Cleo")
    code = ada.code
    ada.reach(play_until_visitor(others))
    played = play_turn(laptop, ada)
    ada.reach(play_until_visitor([socket.reach(played) for socket in others]))
    expect(ada["#roll"]).to_be_enabled()
    expect(ada["#recap"]).to_be_hidden()  # she saw it all

    played = play_turn(laptop, ada)
    ada.page.get_by_role("link", name="Next game").click()
    expect(ada.live()["#seats"]).to_contain_text("Dev")
    assert ada.code == waiting
    play_turn(laptop, ada)
    expect(ada["#no-next-game"]).to_be_visible()

    play_until_visitor([socket.reach(played) for socket in others])
    others[0].do("chat", text="Your go")
    ada.visit(code)
    expect(ada["#recap-turns .name"]).to_have_text(["Ben", "Cleo"])
    expect(ada["nav .unread"]).to_be_visible()
    ada.press("Skip")
    expect(ada["#dice"]).to_be_visible()
    play_turn(laptop, ada.visit(code))  # or she can just roll
    expect(ada["#recap"]).to_be_hidden()


def test_a_missed_turn_is_told_and_a_claimed_seat_is_taken_back(laptop, ada):
    [ben] = begin(laptop, ada, "Ada", "Ben")
    ada.reach(play_until_visitor([ben]))
    laptop.backstage.leave_turn(ben.code, 0)
    expect(ada["#recap-warning"]).to_contain_text("Miss 2 more turns")
    expect(ada["#recap-turns li"].last).to_contain_text("stand-in")

    claim = laptop.guest("Ada").join(ben.code).do("claim", seat_id=ben.table["seats"][1]["id"])
    ben.do("approve", request=claim)
    ada.visit(ben.code).press("Take it back")
    expect(ada["#no-next-game"]).to_be_visible()
    expect(ada["#claimed"]).to_be_hidden()

    laptop.backstage.leave_turn(ben.code, 2 * DAY)
    ada.press("Remind")
    expect(ada["#remind"]).to_be_hidden()


def test_someone_who_was_dropped_is_told_why_and_offered_nothing(laptop, ada):
    ben, cleo = begin(laptop, ada, "Ada", "Ben", "Cleo")
    play_until_visitor([ben, cleo])
    laptop.backstage.leave_turn(ben.code, 0)
    seat = ben.until(lambda table: table["seats"][2]["timeouts"]).table["seats"][2]
    ben.do("drop", seat_id=seat["id"])
    expect(ada["#played-for-you"]).to_contain_text("you’re out of this game")
    ada["#played-for-you-ok"].click()
    expect(ada[".prompts > :visible"]).to_have_count(0)


def test_a_live_game_is_continued_over_days_and_everyone_is_told(laptop, visitor, game):
    ada, ben = game()
    watcher = visitor(laptop).visit(ben.code)
    ada["#open-menu"].click()
    ada.press("Continue over days")
    ada.page.get_by_label("Time for a turn").select_option("2 days")
    ada["#continue-form .primary"].click()
    for each in (ada, watcher):
        expect(each["#toasts"]).to_contain_text("with 2 days for each turn")
        expect(each["#clock"]).to_have_text("48h")
    assert ben.until(lambda table: table["kind"] == "days").table["turn_days"] == 2
