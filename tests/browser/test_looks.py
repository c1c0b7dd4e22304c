from django.template.loader import render_to_string
from playwright.sync_api import expect

from games.engine import CLASSIC
from games.web.review.story import story_of
from tests.support.visitor import PHONE
from tests.web.test_story import NAMES, events_of

PINK_PIG = ".avatar[data-colour=pink][data-avatar=pig]"


def radio(visitor, group, name):
    return visitor.page.get_by_role("group", name=group).get_by_role("radio", name=name)


def test_a_look_is_chosen_once_and_shows_everywhere_and_at_the_next_table(laptop, visitor):
    [ben] = laptop.seated("Ben")
    # So that Ada is not given it, which would leave her no choice to be remembered.
    ben.do("choose_look", avatar="pig")
    assert ben.refusal("choose_look", avatar="robot") == "bad_message"
    ada, watcher = visitor(laptop, PHONE).sit(ben.code, "Ada"), visitor(laptop).visit(ben.code)
    ada.press("Colour and avatar of Ada")
    expect(radio(ada, "Colour", "Orange")).to_be_disabled()
    # Not `check`, which would leave the focus elsewhere if she has been given the dog.
    radio(ada, "Avatar", "Dog").click()
    ada.page.keyboard.press("ArrowRight")
    radio(ada, "Colour", "Teal").check()
    ben.do("choose_look", colour="teal", avatar="owl")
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


def test_the_fullest_story_of_two_shows_whose_is_what_above_a_phones_buttons(laptop, visitor):
    events = events_of(500, -300, -800, 1000, 1500, 950)
    events[2:2] = [{"type": "rolled", "seat": 1, "dice": [1]}] * 6
    story = render_to_string("table/story.html", {"story": story_of(CLASSIC, NAMES, events)})
    [ada] = laptop.seated("Ada")
    ben = visitor(laptop, PHONE).sit(ada.code, "Ben")
    ben.page.route("**/story", lambda route: route.fulfill(body=story))
    ada.do("choose_look", colour="pink", avatar="pig")
    ada.do("start")
    ada.do("resign")
    expect(ben[".highlights .avatar"]).to_have_count(3)
    expect(ben[f".highlights {PINK_PIG} + .name"]).to_have_text(["Ada", "Ada"])
    expect(ben[f".race {PINK_PIG}"]).to_have_css("top", "0px")
    second, first = (avatar.bounding_box() for avatar in ben[".race .avatar"].all())
    assert first["x"] > second["x"] + second["width"] - 1
    told, buttons = ben["#story"].bounding_box(), ben["#result .room-foot"].bounding_box()
    assert told["y"] + told["height"] <= buttons["y"]
