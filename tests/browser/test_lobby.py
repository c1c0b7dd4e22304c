import re

from playwright.sync_api import expect

from tests.support.visitor import PHONE
from tests.support.waiting import until


def test_two_strangers_find_each_other_though_the_first_asked_for_three(cluster, visitor):
    ada, ben, cleo = visitor(cluster), visitor(cluster, PHONE, via=1), cluster.guest("Cleo")
    ada.go("/")["#players"].select_option("3")
    ada.play_now("Ada")
    expect(ada["#searching-title"]).to_have_text("Looking for 2 more players")
    expect(ben.go("/")["#who-waits"]).to_have_text(re.compile("Ada. is waiting for a game of 3"))
    ben.play_now("Ben")
    expect(ada["#searching-title"]).to_have_text("Looking for 1 more player")
    ada.press("Settle for a game of 2")
    ben.press("waiting for a game of 2")
    for each in (ada, ben):
        expect(each["#seats .name"]).to_have_text(["Ada", "Ben"])
        expect(each["#clock"]).to_be_visible()
    assert all(cluster.record(ada.code)["seeds"])
    assert cleo.join(ada.code).refusal("sit") == "wrong_status"
    ben["#open-menu"].click()
    ben["#resign"].click()
    ben["#confirm-yes"].click()
    expect(ada["#verdict"]).to_have_text("You win!")


def test_a_long_wait_offers_a_bot_game_and_keeps_the_place(laptop, visitor):
    ada = visitor(laptop, PHONE)
    ada.go("/").play_now("Ada")
    expect(ada["#searching"]).to_be_visible()
    ada.press("Cancel")
    ada.press("Play now")
    expect(ada["#searching"]).to_be_visible()
    expect(ada["#bot-meanwhile"]).to_be_hidden()
    laptop.backstage.sql("UPDATE games_ticket SET joined_at = ?", laptop.backstage.moment(15))
    ada["#bot-meanwhile"].click()
    expect(ada["#seats .name"]).to_have_text(["Ada", "Easy Bot"])

    ben = laptop.guest("Ben")
    (lobby := ben.lobby()).do("queue", players=2)
    ben = ben.join(lobby.next("matched")["code"])
    ada["#incoming-call"].get_by_role("button", name="Play").click()
    expect(ada["#seats .name"]).to_have_text(["Ada", "Ben"])
    ben.until(lambda table: table["turn"]).do("resign")
    expect(ada.go("/")["#my-games .name"]).to_have_text(["Ada", "Easy Bot"])
    expect(ada["#my-games a"]).to_be_in_viewport(ratio=1)
    expect(ada["#my-games .avatar"].last).to_have_attribute("data-avatar", "robot")
    expect(ada["#my-games .moving"]).to_have_count(1)
    ada["#new-game"].click()
    expect(ada["#play-now"]).to_be_in_viewport(ratio=1)


def test_a_game_against_bots(laptop, visitor):
    ada = visitor(laptop, PHONE, reduced_motion="reduce")
    ada.hurry()
    host = laptop.guest("Host")
    host = host.join(host.open_table(rules={"target": 2500})["code"])
    ada.sit(host.code, "Ada")
    host.do("leave")
    for level in ("easy", "expert"):
        ada["#bot-level"].select_option(level)
        ada.press("Add a bot")
    expect(ada["#room-seats .name"]).to_have_text(["Ada", "Easy Bot", "Expert Bot"])
    laptop.fix_dice(host.code, browsers=[0])
    ada.press("Start the game")
    host.until(lambda table: table["turn"])
    while turn := host.until(lambda t: not t["turn"] or t["turn"]["seat"] == 0).table["turn"]:
        host.reach(ada.reach(host.table["version"]).move(turn).version)
    expect(ada["#standings li"]).to_have_count(3)
    expect(ada["#standings .tag"].filter(has_text="bot")).to_have_count(2)
    ada.press("Rematch")
    expect(ada["#play"]).to_be_visible()
    assert ada.code != host.code


def test_the_home_page_lists_public_tables_as_they_open(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/")
    [private], [public] = (laptop.seated("Ben", public=p) for p in (False, True))
    card = ada[f"#open-tables a[href='/t/{public.code}']"]
    expect(card).to_contain_text("1 of 8 seats · Classic, to 10,000")
    assert private.code not in ada.page.content()
    card.click()
    expect(ada["#sit-form"]).to_be_visible()


def test_on_a_phone_a_wrong_code_is_explained_without_scrolling(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/")
    ada["#code"].fill("abcd 1234")
    ada.press("Join")
    expect(ada["#code-problem"]).to_be_in_viewport(ratio=1)
    expect(ada["#code"]).to_be_focused()


def test_on_a_phone_a_table_is_opened_without_scrolling(laptop, visitor):
    page = visitor(laptop, PHONE).go("/new").page
    expect(page.get_by_role("button", name="Open the table")).to_be_in_viewport(ratio=1)


def test_the_home_page_fetches_the_tables_scripts_ahead(laptop, visitor):
    table = laptop.get(f"/t/{laptop.seated('Ben')[0].code}").text
    scripts = re.search(r'type="module" src="(.+?)"', table)[1]
    fetched = "(path) => performance.getEntries().some(({name}) => name.endsWith(path))"
    page = visitor(laptop).go("/").page
    until(lambda: page.evaluate(fetched, scripts), "the scripts")
