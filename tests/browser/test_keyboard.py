import json

from playwright.sync_api import expect

from tests.support.tournament import connected


def tab_to(visitor, selector):
    expect(visitor[selector]).to_be_visible()
    for _ in range(40):
        if visitor[f"{selector}:focus"].count():
            return visitor.page.keyboard
        visitor.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_game_by_keyboard_alone(laptop, visitor):
    ada = visitor(laptop, reduced_motion="reduce")
    ada.hurry()
    keys = ada.page.keyboard

    [ben] = laptop.seated("Ben", rules={"target": 1000, "opening": 0})
    ada.visit(ben.code)
    tab_to(ada, "#sit-form input[name=name]")
    keys.type("Ada\n")
    expect(ada["#leave"]).to_be_visible()
    laptop.fix_dice(ben.code, browsers=[1])
    ben.do("start")
    while turn := ben.table["turn"]:
        if ben.is_mover():
            ben.move()
            continue
        ada.reach(version := ben.table["version"])
        if turn["dice"]:
            keys.press("a")
        keys.press("b" if turn["dice"] and turn["keeps"][0]["can_bank"] else "r")
        ben.reach(version + 1)
    tab_to(ada, "#rematch")
    keys.press("Enter")
    expect(ada["#waiting-room"]).to_be_visible()


def test_practice_and_a_tournament_with_real_dice_by_keyboard_alone(laptop, visitor):
    olga = visitor(laptop, reduced_motion="reduce").go("/practice")
    olga["#caption:not(:empty)"].wait_for()
    if not olga[".die[aria-pressed=true]"].count():
        tab_to(olga, ".die:nth-child(1 of [aria-disabled=false])").press("Space")
    tab_to(olga, "#roll[aria-disabled=false]").press("Enter")
    expect(olga["#verdict"]).to_be_visible()

    tab_to(olga.go("/tournaments/new"), "#id_title").type("Club night")
    tab_to(olga, "[name=dice]:checked").press("ArrowRight")
    tab_to(olga, ".within-reach button").press("Enter")
    for name in ("Ada", "Ben"):
        tab_to(connected(olga), "#add-name").type(f"{name}\n")
        expect(olga["#add-name"]).to_have_value("")
    tab_to(olga, "#start[aria-disabled=false]").press("Enter")
    tab_to(olga, "#tables a").press("Enter")
    expect(olga.live()["#pad-total"]).to_be_focused()
    olga.page.keyboard.type("500\n")
    expect(olga["#pad-latest"]).to_contain_text("banked 500")
    olga.page.go_back()
    for control in ("#manage", "#finish", "#confirm-yes"):
        tab_to(connected(olga), control).press("Enter")
    expect(olga["#podium"]).to_be_visible()


def test_keys_pick_by_position_but_not_while_typing_and_the_focus_survives(laptop, game, stage):
    ada, ben = game()
    keys = ada.page.keyboard
    stage(ada, dice="251366", scores=[500, 0])
    ada[".bar [data-open=chat]"].click()
    ada["#chat-text"].press_sequentially("2 r b")
    keys.press("Escape")
    expect(ada["#dice [aria-pressed=true]"]).to_have_count(0)
    keys.press("?")
    expect(ada["#keys"]).to_be_visible()
    keys.press("Escape")

    ada["#dice .die"].last.focus()
    keys.press("3")
    expect(ada["#caption"]).to_have_text("One 1 = 100")
    laptop.backstage.load_dice(ada.code, 5, farkel=False)
    keys.press("r")
    expect(ada["#dice .die"]).to_have_count(5)
    expect(ada["#dice .die"].last).to_be_focused()
    expect(ada["#announcer"]).to_contain_text(
        "\u2068Ada\u2069 keeps 1 for 100. \u2068Ada\u2069 rolls"
    )

    ada["#bank"].focus()
    keys.press("a")
    keys.press("Enter")
    expect(ada["#stage"]).to_be_focused()
    ben.until(lambda table: table["turn"]["seat"] == 1)
    stage(ada)
    expect(ada["#roll"]).to_be_focused()


def test_a_roll_can_be_played_as_soon_as_it_is_shown_though_its_ack_is_late(laptop, visitor):
    [ben] = laptop.seated("Ben", rules={"opening": 0})
    ada = visitor(laptop)

    def withhold_acks(page_end):
        page_end.connect_to_server().on_message(
            lambda text: json.loads(text)["type"] == "ack" or page_end.send(text)
        )

    ada.context.route_web_socket("**/ws/**", withhold_acks)
    ada.sit(ben.code, "Ada")
    ben.until(lambda table: len(table["seats"]) == 2 and table["seats"][1]["seed"]).do("start")
    ada.reach(version := laptop.backstage.stage(ben.code, seat=1))
    laptop.backstage.load_dice(ben.code, 6, farkel=False)
    ada.page.keyboard.press("r")
    ada.reach(version + 1).page.keyboard.press("a")
    # A keep with no alternative can't be played until its dice have landed.
    expect(ada["#bank"]).to_be_enabled()
    ada.page.keyboard.press("b")
    expect(ada["#headline"]).to_have_text("Ben’s turn")
