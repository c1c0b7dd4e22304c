from playwright.sync_api import expect

from tests.support.visitor import PHONE
from tests.support.waiting import until


def old_friends(site, visitor):
    """Ada and Ben in their browsers, on different servers if there are two, after one game."""
    ada, ben = visitor(site, PHONE), visitor(site, PHONE, via=1)
    ben.sit(ada.open_table("Ada"), "Ben")
    ada.press("Start the game")
    expect(ben["#play"]).to_be_visible()
    for control in ("#open-menu", "#resign", "#confirm-yes"):
        ben[control].click()
    expect(ada["#verdict"]).to_have_text("You win!")
    counted = "SELECT 1 FROM games_result WHERE table_id = ?"
    until(lambda: site.backstage.sql(counted, ada.code), "the result")
    return ada, ben


def test_a_challenge_is_declined_and_another_accepted_from_any_page(site, visitor):
    ada, ben = old_friends(site, visitor)
    ben.page.goto("about:blank")
    expect(ada.go("/")["#rivals"]).to_contain_text("Won 1, lost 0")
    expect(ada["#rivals .online"]).to_be_hidden()
    ben.go("/rules")
    expect(ada["#rivals .online"]).to_be_visible()

    ada.page.get_by_role("button", name="Over days").dblclick()
    expect(ada["#room-title"]).to_contain_text("You have invited")
    expect(ada["#invite"]).to_be_hidden()
    ada.go("/leaderboard")
    expect(ben["#invitation-call"]).to_contain_text("3 days a turn")
    ben.press("Decline")
    expect(ada["#invitation-call"]).to_contain_text("declined your invitation")
    ada.press("OK")
    expect(ada.go("/")["#my-games .notes"]).to_contain_text("declined")

    ada.press("Challenge Ben: Now")
    expect(ben["#invitation-call"]).to_contain_text("Together now")
    ada.live().press("Cancel the invitation")
    expect(ben["#invitation-call"]).to_be_hidden()

    ada.press("Challenge Ben: Now")
    expect(ben["#invitation-call"]).to_contain_text("Together now")
    ben.press("Later")
    ben.go("/").press("Accept")
    for player in (ada, ben):
        expect(player.live()["#play"]).to_be_visible()
    assert ada.code == ben.code


def test_the_home_page_marks_chat_until_it_has_been_read(laptop, visitor):
    [ben] = laptop.seated("Ben", kind="days", max_seats=3)
    ada = visitor(laptop, PHONE).sit(ben.code, "Ada").go("/")
    expect(ada["#keep-offer"]).to_be_visible()
    expect(ada["#my-games .notes"]).to_contain_text("3 days a turn")
    ben.do("start")
    ben.do("chat", text="Take your time")
    expect(ada["#my-games .new-chat"]).to_be_visible()
    ada.go(f"/t/{ben.code}#chat")
    expect(ada["#messages li"]).to_be_visible()
    expect(ada.go("/")["#my-games a"]).to_be_visible()
    expect(ada["#my-games .new-chat"]).to_be_hidden()
