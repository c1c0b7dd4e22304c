import re

from playwright.sync_api import expect

from games.engine import FairDice, Rules, replay
from tests.support.visitor import PHONE


def verifies(record):
    dice = FairDice(bytes.fromhex(record["secret"]), record["seeds"])
    *_, last = replay(Rules(**record["rules"]), record["events"], dice)
    return [standing.score for standing in last.game.standings] == [
        seat["score"] for seat in record["seats"]
    ]


def play_until(referee, devices, condition):
    """Each seat's moves are tapped on its device."""
    while (turn := referee.table["turn"]) and not condition(turn):
        device = devices[turn["seat"]].reach(referee.table["version"])
        referee.reach(device.move(turn).version)


def from_menu(visitor, *buttons):
    visitor["#open-menu"].click()
    for name in buttons:
        visitor.press(name)


def test_a_whole_evening_and_the_next_week(laptop, visitor):
    webview, browser, tablet, uncle, charged = (
        visitor(laptop, PHONE, reduced_motion="reduce") for _ in range(5)
    )
    for device in (webview, browser, tablet, uncle, charged):
        device.hurry()
    [opener] = laptop.seated("Opener", rules={"target": 2500})
    code = opener.code
    webview.sit(code, "Ada")
    opener.do("leave")

    # A couple on one tablet.
    tablet.sit(code, "Ben").press("Add a player on this device")
    tablet.page.get_by_label("Their name").fill(" Cleo ")
    tablet.press("Add them")
    expect(webview["#room-seats .name"]).to_have_text(["Ada", "Ben", "Cleo"])
    opener.until(lambda table: [bool(seat["seed"]) for seat in table["seats"]] == [1, 1, 0])
    laptop.backstage.fix_dice(code)
    webview.press("Start the game")
    referee = opener.until(lambda table: table["turn"])

    # Someone arrives late.
    uncle.visit(code).press("Ask to join")
    uncle.page.get_by_label("Join as").fill("Dev")
    uncle.press("Ask the host")
    expect(uncle["#asking"]).to_contain_text("Waiting for the host")
    expect(tablet["#question"]).to_be_hidden()
    webview.press("Let in")
    expect(uncle["#seats .name"]).to_have_text(["Ada", "Ben", "Cleo", "Dev"])
    referee.until(lambda table: len(table["seats"]) == 4)

    # The host pauses, and everyone sees it.
    from_menu(webview, "Pause the game")
    expect(tablet["#paused"]).to_be_visible()
    expect(tablet["#moves"]).to_be_hidden()
    webview["#resume"].click()
    referee.until(lambda table: table["paused"]).until(lambda table: not table["paused"])

    # In mid-turn, Ada moves from the chat app to her browser.
    play_until(referee, [webview, tablet, tablet, uncle], lambda t: t["seat"] == 0 and t["dice"])
    dice = referee.table["turn"]["dice"]
    browser.visit(code).press("That’s me")
    browser["#claim-list"].get_by_role("button", name="Ada").click()
    expect(tablet["#question"]).to_contain_text(re.compile("Is it really .Ada"))
    tablet.press("Allow")
    expect(browser["#headline"]).to_have_text("Your turn")
    assert browser.dice() == dice
    expect(webview["#moved"]).to_contain_text("only watching")
    referee.reach(browser.version)
    browser["#open-menu"].click()
    expect(browser["#host-powers"]).to_be_visible()
    browser["#menu [data-close]"].click()

    # Dev's phone is nearly flat.
    from_menu(uncle, "Continue on another device")
    expect(uncle["#handover-qr"]).to_be_visible()
    link = uncle["#handover-link"].input_value()
    charged.page.goto(link)
    charged.press("Continue here")
    expect(uncle["#moved"]).to_be_visible()
    referee.reach(charged.live().version)
    uncle.page.goto(link)
    expect(uncle[".toast"]).to_contain_text("used already")

    play_until(referee, [browser, tablet, tablet, charged], lambda turn: False)
    winner = referee.table["seats"][referee.table["winner"]]["name"]
    assert verifies(laptop.record(code))

    # The rematch, without Dev, is ended early.
    for device in (browser, tablet):
        device.press("Rematch")
        expect(device["#room-seats"]).to_be_visible()
    expect(browser["#room-seats .name"]).to_have_text(["Ada", "Ben", "Cleo"])
    browser.press("Start the game")
    second = laptop.watch(browser.code).until(lambda table: table["turn"])
    play_until(second, [browser, tablet, tablet], lambda turn: turn["seat"] == 2)
    expect(tablet["#headline"]).to_have_text("Cleo’s turn")
    from_menu(browser, "End early", "End it")
    expect(tablet["#verdict"]).to_have_text("No winner")
    expect(tablet["#tally-list li"].first).to_have_text(f"{winner}1")
    assert verifies(laptop.record(second.code))

    # A week on, the first link leads Dev there too. A stranger gets no further than the result.
    week_ago = laptop.backstage.moment(7 * 24 * 3600)
    laptop.backstage.sql(
        "UPDATE games_table SET ended_at = ? WHERE code = ?", week_ago, second.code
    )
    charged.visit(code).press("Play again")
    expect(charged["#room-seats .name"]).to_have_text(["Dev"])
    assert webview.visit(code).code == charged.code
    stranger = visitor(laptop).visit(code)
    expect(stranger["#left-out"]).to_be_visible()
    assert second.code not in stranger.page.content()

    # Unless they knock, and someone at the table knows them.
    stranger["#left-out"].click()
    stranger.page.get_by_label("Your name").fill("Gran")
    stranger.press("Ask them")
    expect(stranger["main [role=status]"]).to_contain_text("Waiting")
    assert charged.code not in stranger.page.content()
    charged.press("Let in")
    expect(stranger["#sit-form"]).to_be_visible()
    assert stranger.code == charged.code
