import re

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, Member
from tests.support.visitor import PHONE
from tests.support.waiting import until


def test_a_player_who_went_back_a_page_is_called_to_the_start_and_to_each_turn(laptop, visitor):
    [ben] = laptop.seated("Ben", decision_seconds=300)
    ada = visitor(laptop, PHONE).go("/rules").sit(ben.code, "Ada")
    call = ada["#table-call"]
    while not ada.page.url.endswith("/rules"):
        ada.page.go_back()
    ben.do("start")
    laptop.backstage.stage(ben.code, seat=0)
    expect(call).to_contain_text("Your game is on")
    ada.press("Not now")

    # At another table, and behind a panel.
    ada.visit(laptop.seated("Cleo")[0].code)[".bar [data-open=scoring]"].click()
    laptop.backstage.stage(ben.code, seat=1)
    expect(call).to_contain_text("Your turn")
    expect(call).to_contain_text("Ben")
    expect(call.get_by_role("timer")).to_contain_text("s to answer")
    ada.press("Go there")
    expect(ada["#roll"]).to_be_visible()
    assert ada.code == ben.code

    expect(ada.go("/leaderboard")["#table-call"]).to_contain_text("Your turn")
    ben.do("resign")
    expect(call).to_be_hidden()
    ada.go("/rules")
    until(lambda: ada.page.evaluate("localStorage['farkel.seat']") == '""', "no need of a socket")


def test_a_tab_that_was_open_before_calls_too_and_not_now_lasts_until_a_nudge(laptop, visitor):
    [ben] = laptop.seated("Ben")
    ada = visitor(laptop, PHONE)
    ada.take_name("Ada")
    ada.go("/new")
    reading, ada.page = ada.page, ada.new_tab()
    ada.sit(ben.code, "Ada").page.close()
    ada.page = reading
    ben.do("start")
    laptop.backstage.stage(ben.code, seat=1)
    expect(ada["#table-call"]).to_contain_text("Your turn")
    ada.press("Not now")
    heard = []
    ada.page.on("websocket", lambda ws: ws.on("framereceived", lambda text: heard.append(text)))
    ada.go("/rules")
    until(lambda: ada.page.title() and '"summonses"' in "".join(heard), "the call to come again")
    expect(ada["#table-call"]).to_be_hidden()
    laptop.backstage.wait(ben.code, 120)
    ben.do("nudge")
    expect(ada["#table-call"].get_by_role("timer")).to_be_visible()


def test_a_table_without_its_own_scripts_does_not_call_its_player_to_itself(laptop, game):
    ada, ben = game(decision_seconds=100)
    [cleo] = laptop.seated("Cleo", decision_seconds=300)
    ada.visit(cleo.code).press("Sit down")
    cleo.until(lambda table: len(table["seats"]) == 2).do("start")
    laptop.backstage.stage(ben.code, seat=0)
    laptop.backstage.stage(cleo.code, seat=1)
    ada.page.route(
        "**/*table.main*.js", lambda js: js.continue_(url=js.request.url.replace("table.main,", ""))
    )
    # The more pressing call is this table's own.
    expect(ada.go(f"/t/{ben.code}")["#table-call"]).to_contain_text("Cleo")


def test_an_account_is_called_on_a_device_that_has_never_been_at_the_table(laptop, visitor):
    [ben] = laptop.seated("Ben")
    account = Member(laptop).sign_up("Ada")
    account.socket(f"/ws/tables/{ben.code}").do("sit")
    ben.do("start")
    laptop.backstage.stage(ben.code, seat=1)
    ada = visitor(laptop).go("/accounts/login?next=/rules")
    ada.page.get_by_label("Username").fill(account.name)
    ada.page.get_by_label("Password", exact=True).fill(PASSWORD)
    ada.press("Log in")
    expect(ada["#table-call"]).to_contain_text("Your turn")
    call = ada["#table-call"].bounding_box
    until(lambda: ada[".site-nav"].bounding_box()["y"] >= call()["y"] + call()["height"], "room")


def test_at_home_the_card_stands_for_the_call_until_time_is_running_out(laptop, game):
    ada, ben = game()
    laptop.backstage.stage(ben.code, seat=0)
    ada.hurry()
    ada.go("/")
    expect(ada.page).to_have_title(re.compile("Your turn"))
    expect(ada["#my-games .my-turn"]).to_be_visible()
    expect(ada["#table-call"]).to_be_hidden()
    laptop.backstage.wait(ben.code, 120)
    ben.do("nudge")
    expect(ada["#table-call"].get_by_role("timer")).to_be_visible()
