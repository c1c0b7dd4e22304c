from playwright.sync_api import expect

from tests.support.visitor import PHONE

PINK_PIG = ".avatar[data-colour=pink][data-avatar=pig]"


def radio(visitor, group, name):
    return visitor.page.get_by_role("group", name=group).get_by_role("radio", name=name)


def test_a_look_is_chosen_once_and_shows_everywhere_and_at_the_next_table(laptop, visitor):
    [ben] = laptop.seated("Ben")
    ben.do("choose_look", avatar="owl")
    assert ben.refusal("choose_look", avatar="robot") == "bad_message"
    ada, watcher = visitor(laptop, PHONE).sit(ben.code, "Ada"), visitor(laptop).visit(ben.code)
    ada.press("Colour and avatar of Ada")
    expect(radio(ada, "Colour", "Orange")).to_be_disabled()
    radio(ada, "Avatar", "Dog").check()
    ada.page.keyboard.press("ArrowRight")
    radio(ada, "Colour", "Teal").check()
    ben.do("choose_look", colour="teal")
    ada.press("Save")
    expect(ada["#look-problem"]).to_contain_text("has that colour")
    radio(ada, "Colour", "Pink").check()
    ada.press("Save")
    expect(watcher[f"#room-seats {PINK_PIG}"]).to_be_visible()

    ben.do("start")
    ben.do("chat", text="Hello")
    expect(watcher[f"#seats {PINK_PIG}"]).to_be_visible()
    expect(watcher["#messages [data-colour=teal] [data-avatar=owl]"]).to_be_attached()
    ben.do("resign")
    expect(watcher[f"#victor {PINK_PIG}"]).to_be_visible()
    watcher["#review"].click()
    expect(watcher[f".places {PINK_PIG}"].first).to_be_visible()
    expect(watcher["#score-chart .legend [data-colour=pink]"].first).to_be_attached()

    [cleo] = laptop.seated("Cleo")
    ada.sit(cleo.code, "Ada")
    expect(ada[f"#room-seats {PINK_PIG}"]).to_be_visible()


def test_the_menu_chooses_for_any_seat_on_the_device_in_play(laptop, visitor):
    ada = visitor(laptop, PHONE)
    code = ada.open_table("Ada")
    ada.press("Add a player on this device")
    ada["#local input"].fill("Kid")
    ada.page.keyboard.press("Enter")
    expect(ada["#room-seats li"]).to_have_count(2)
    ada.press("Start the game")
    expect(ada["#play"]).to_be_visible()
    ada["#open-menu"].click()
    ada["#open-look"].click()
    ada["#look-seat"].select_option(label="Kid")
    expect(radio(ada, "Colour", "Blue")).to_be_checked()
    radio(ada, "Colour", "Orange").check()
    ada.press("Save")
    expect(ada["#seats .seat"].first).to_have_attribute("data-colour", "blue")
    assert [seat["colour"] for seat in laptop.table(code)["seats"]] == ["blue", "orange"]
