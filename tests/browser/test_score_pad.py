import csv
import io
import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_coming_back import Line
from tests.support.accounts import PASSWORD
from tests.support.deployment import run_farkel
from tests.support.pad import FAMILY, Keeper
from tests.support.tour import doubled_text
from tests.support.visitor import PHONE

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
EASY = "opening=0&target=2500"
SUDDEN = "ending=sudden&target=1000"
# What is off the screen, cut short, broken over lines or too small to read.
MISFITS = """() => {
  const whole = "#pad-headline bdi, #pad-total, #pad-amounts button, .score";
  const lines = (element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return new Set([...range.getClientRects()].map(({ top }) => top)).size;
  };
  return [...document.querySelectorAll(`#play :is(button, p, .name, ${whole})`)]
    .filter((e) => e.checkVisibility())
    .filter((e) => e.getBoundingClientRect().bottom > innerHeight
      || parseFloat(getComputedStyle(e).fontSize) < 14
      || (e.matches(whole) && (e.scrollWidth > e.clientWidth || lines(e) > 1)))
    .map((e) => e.id || e.textContent);
}"""


@pytest.fixture
def pad(laptop, visitor):
    return Keeper(visitor(laptop, PHONE))


@pytest.fixture
def shared(laptop, visitor):
    """Ada's phone with its line to the server, and Ben as a program, at one pad."""
    [ben] = laptop.seated("Ben", kind="pad", rules={"opening": 300})
    ada = visitor(laptop, PHONE)
    line = Line(ada)
    ada.sit(ben.code, "Ada")
    ben.until(lambda table: len(table["seats"]) == 2)
    ada.reach(ben.do("start"))
    return Keeper(ada), line, ben


def enter(program, points):
    return program.do("enter", version=program.table["version"], points=points)


def entries(site, code):
    sheet = site.table(code)["sheet"]
    return [event["points"] for event in sheet if event["type"] in ("banked", "farkel")]


def test_five_people_keep_a_game_on_a_small_phone_and_correct_a_mistake(site, visitor, tmp_path):
    phone = visitor(site, PHONE).go("/")
    # Enter and "Quick" need the page's scripts.
    with phone.page.expect_navigation():
        phone.page.get_by_role("link", name="Score real dice").click()
    phone["#id_player_1"].click()
    for name in FAMILY:
        phone.page.keyboard.type(name + "\n")
    phone.press("Quick")
    phone.press("Start scoring")
    pad, screen = Keeper(phone.live()), visitor(site, TELEVISION, via=1).visit(phone.code)

    pad.play([500], [], [1000, 50], [600], [700], [300], [2000])
    pad.correct(row=1, column=3)
    expect(pad["#pad-latest"]).to_have_text("It was 1,050")
    pad.play([1000, 500]).sees_scores(800, 2000, 1500, 600, 700)
    expect(pad["#pad-headline"]).to_have_text("Cleo’s turn")
    for control in ("#pad-bank", "#pad-farkel", "#pad-undo", "#seats"):
        expect(pad[control]).to_be_in_viewport(ratio=1)

    pad.play([1000, 100])
    expect(screen["#pad-goal"]).to_have_text("Last round · needs 2,050 to lead")
    Keeper(screen).sees_scores(800, 2000, 2600, 600, 700)
    expect(screen["#pad-amounts"]).to_be_hidden()
    pad.play([], [], [], [])
    expect(pad["#verdict"]).to_have_text("Cleo wins!")

    phone.press("Undo last turn")
    expect(screen["#pad-headline"]).to_have_text("Ben’s turn")
    pad.play([700])
    for each in (phone, screen):
        expect(each["#verdict"]).to_have_text("Ben wins!")

    code = phone.code
    sheet = site.get(f"/t/{code}/scores.csv").content.decode("utf-8-sig")
    rows = [(r["player"], r["banked"], r["total"]) for r in csv.DictReader(io.StringIO(sheet))]
    assert (len(rows), rows[2], rows[-1]) == (12, ("Cleo", "1500", "1500"), ("Ben", "700", "2700"))
    (record := tmp_path / "pad.json").write_text(json.dumps(site.record(code)))
    assert b"no dice to check" in run_farkel(tmp_path, "verify", record).stdout

    phone.press("Rematch")
    phone.press("Start the game")
    expect(pad["#pad-headline"]).to_have_text("Ben’s turn")
    phone.go(f"/t/{code}/review")
    expect(phone["#sheet tbody tr"]).to_have_count(3)


def test_kept_dice_are_scored_roll_by_roll_by_the_table_s_rules(pad):
    pad.start("Ada", "Ben", rules="full_house=1500&dice_count=5").visitor.press("Score my dice")
    pad.keep("12")
    expect(pad["#pad-bank-note"]).to_have_text("Every die has to score")
    pad.visitor.press("Take away the 2")
    pad.visitor.press("Next roll")
    expect(pad["#pad-reading"]).to_have_text("100 so far · 4 dice to roll")
    pad.keep("5551")
    expect(pad["#pad-face-1"]).to_have_attribute("aria-disabled", "true")
    pad.visitor.press("Next roll")
    expect(pad["#pad-reading"]).to_have_text("700 so far · 5 dice to roll")
    pad.keep("33322")
    expect(pad["#pad-reading"]).to_have_text("Full house = 1,500")
    expect(pad["#pad-face-1"]).to_have_attribute("aria-disabled", "true")
    pad.visitor.press("Bank 2,200")
    pad.sees_scores(2200, 0)


def test_a_turn_half_added_up_outlasts_a_reload_and_a_correction(pad):
    pad.start("Ada", "Ben").play([500]).visitor.press("Score my dice")
    pad.keep("111").visitor.press("Next roll")
    pad.keep("5").visitor.page.reload()
    pad.visitor.live()
    pad.correct(row=1, column=1)
    expect(pad["#pad-total"]).to_have_value("")
    pad.visitor.press("Cancel")
    pad.visitor.press("Next roll")
    expect(pad["#pad-reading"]).to_have_text("1,050 so far · 2 dice to roll")


def test_a_total_can_be_typed(pad):
    field = pad.start("Ada", "Ben")["#pad-total"]
    notes = dict.fromkeys(("2.5", "lots", "300+50"), "Type one number")
    notes |= {"525": "Totals go in steps of 50", "५५०": "Makes 550", "٢٬٣٠٠": "Makes 2,300"}
    for typed, note in notes.items():
        field.fill(typed)
        expect(pad["#pad-bank-note"]).to_have_text(note)
    field.fill(" 1.250")
    field.press("Enter")
    pad.sees_scores(1250, 0)


def test_a_total_that_cannot_be_banked_is_explained_and_can_count_as_a_farkel(laptop, pad):
    pad.start("Ada", "Ben").enter(300, 50)
    expect(pad["#pad-question-text"]).to_contain_text("It takes 500 in one turn")
    pad.visitor.press("Count it as a farkel")
    expect(pad["#pad-latest"]).to_contain_text("farkelled")
    pad.enter(400).visitor.press("Change the total")
    pad.enter(600).sees_scores(0, 600)
    assert entries(laptop, pad.visitor.code) == [0, 600]


def test_a_correction_that_spoils_a_later_turn_says_which(pad):
    pad.start("Ada", "Ben").play([500], [], [100]).correct(row=1, column=1).enter()
    expect(pad["#pad-question-text"]).to_contain_text("couldn’t have banked 100 later on")
    pad.visitor.press("Discard it")
    expect(pad["#pad-headline"]).to_have_text("Ben’s turn")
    pad.sees_scores(600, 0)


def test_a_double_tap_on_farkel_costs_one_player_their_turn(laptop, pad):
    pad.start("Ada", "Ben", "Cleo")["#pad-farkel"].dblclick()
    pad.enter(500).sees_scores(0, 500, 0)
    assert entries(laptop, pad.visitor.code) == [0, 500]


def test_entries_wait_out_a_dead_line_and_a_reload_and_go_once_in_order(laptop, shared):
    pad, line, ben = shared
    line.cut()
    pad.enter(300).enter().enter(900)
    pad.visitor.press("Undo")
    pad.enter(400)
    expect(pad["#pad-latest"]).to_contain_text("3 waiting to send")
    expect(pad["#pad-headline"]).to_have_text("Ada’s turn")
    pad.visitor.page.reload()
    expect(pad["#pad-latest"]).to_contain_text("3 waiting to send")
    line.is_up = True
    pad.sees_scores(700, 0)
    assert entries(laptop, ben.code) == [300, 0, 400]


def test_an_entry_whose_answer_was_lost_is_not_made_again(laptop, visitor):
    phone, deaf = visitor(laptop, PHONE), []

    def connect(page_end):
        server_end = page_end.connect_to_server()
        server_end.on_message(lambda text: deaf or page_end.send(text))

    phone.context.route_web_socket("**/ws/**", connect)
    pad = Keeper(phone).start("Ada", "Ben", rules=EASY)
    deaf.append(True)
    pad.enter(300).enter(400)
    laptop.watch(phone.code).until(lambda table: table["seats"][0]["score"])
    phone.go("/rules")
    deaf.clear()
    phone.page.go_back()
    pad.sees_scores(300, 400)
    assert entries(laptop, phone.code) == [300, 400]


def test_entries_that_the_table_has_overtaken_are_shown_for_confirmation(laptop, shared):
    pad, line, ben = shared
    line.cut()
    pad.enter(500).enter(600)
    enter(ben.until(lambda table: table["turn"]), 550)
    line.is_up = True
    expect(pad["#pad-question-text"]).to_contain_text("You entered 500")
    expect(pad["#pad-question-text"]).to_contain_text("banked 550")
    assert entries(laptop, ben.code) == [550]
    pad.visitor.press("Correct it to 500")
    pad.sees_scores(500, 600)


def test_a_total_in_hand_is_dropped_when_another_phone_enters_that_turn(shared):
    pad, _, ben = shared
    pad.tap(500)
    pad.visitor.reach(enter(ben.until(lambda table: table["turn"]), 500))
    expect(pad["#pad-total"]).to_have_value("")


def test_a_turn_that_two_phones_enter_at_once_is_not_charged_to_the_next_player(laptop, shared):
    pad, _, ben = shared
    clock, moment = pad.visitor.page.clock, datetime.now(UTC)
    clock.set_fixed_time(moment)
    pad.visitor.reach(enter(ben.until(lambda table: table["turn"]), 0))
    pad.enter()
    expect(pad["#pad-question-text"]).to_contain_text("farkelled")
    pad.visitor.press("Discard it")
    assert entries(laptop, ben.code) == [0]

    pad.visitor.reach(enter(ben, 0))
    clock.set_fixed_time(moment + timedelta(seconds=3))
    pad.play([], [])
    assert entries(laptop, ben.code) == [0, 0, 0, 0]


def test_a_resignation_offers_no_undo_of_the_turn_before_it(shared):
    pad, _, ben = shared
    pad.play([500]).visitor.reach(ben.do("resign"))
    expect(pad.visitor.page.get_by_role("button", name="Correct a turn")).to_be_visible()
    expect(pad["#pad-undo-end"]).to_be_hidden()


def test_a_call_from_another_table_hides_no_question_at_this_one(laptop, visitor, pad):
    [ben] = laptop.seated("Ben")
    pad.visitor.sit(ben.code, "Ada")
    ben.until(lambda table: len(table["seats"]) == 2).do("start")
    laptop.backstage.stage(ben.code, seat=1)
    pad.start("Ada", "Cleo")
    expect(pad["#table-call"]).to_be_visible()
    pad.hand_over(1, visitor(laptop, PHONE))
    expect(pad["#table-call"]).to_be_visible()


def test_a_player_takes_their_seat_to_their_own_phone(laptop, visitor, pad):
    pad.start("Ada", "Ben", rules=EASY)
    pad.hand_over(1, visitor(laptop, PHONE)).enter(300)
    pad.sees_scores(300, 0)
    # The notice of it stays until it is answered, and must leave the pad free.
    notice, felt = pad["#moved"].bounding_box(), pad["#pad"].bounding_box()
    assert notice["y"] + notice["height"] <= felt["y"]


def test_the_scorekeeper_stays_host_whoever_takes_a_seat_or_opens_the_rematch(laptop, visitor, pad):
    pad.start("Ada", "Ben", "Cleo", rules=SUDDEN)
    host = laptop.table(pad.visitor.code)["host"]
    ada = pad.hand_over(0, visitor(laptop, PHONE)).play([1000]).visitor
    ada.press("Rematch")
    expect(ada["#waiting-room"]).to_be_visible()
    pad.visitor.press("Rematch")
    pad.sees_scores(0, 0, 0)
    assert laptop.table(ada.code)["host"] == host


def test_the_scorekeeper_has_no_seat_to_give_up_or_to_rename_by_signing_up(pad):
    phone = pad.start("Ada", "Ben", rules=SUDDEN).play([1000]).visitor
    phone["#keep-games"].click()
    phone.page.get_by_label("Username").fill("Mum")
    for field in phone["[type=password]"].all():
        field.fill(PASSWORD)
    phone.press("Sign up")
    expect(pad["#verdict"]).to_have_text("Ada wins!")
    expect(pad["#keep-games"]).to_be_hidden()
    phone.press("Rematch")
    expect(pad["#room-seats .name"]).to_have_text(["Ada", "Ben"])
    expect(pad["#leave"]).to_be_hidden()


def test_a_player_whose_phone_sleeps_is_not_offline_or_to_be_nudged(laptop, visitor, pad):
    pad.start("Ada", "Ben", "Cleo")
    ben = pad.hand_over(1, visitor(laptop, PHONE)).visitor
    expect(pad["#watchers"]).to_be_hidden()
    watcher = laptop.watch(ben.code)
    expect(pad["#watcher-count"]).to_have_text("1")
    ben.page.close()
    while not watcher.next("presence")["gone"]:
        pass
    watcher.close()
    expect(pad["#watchers"]).to_be_hidden()
    expect(pad["#seats"]).not_to_contain_text("offline")
    for control in ("#moved-ok", "#open-menu", "#open-drop", "#drop-list button"):
        pad[control].click()
    expect(pad["#confirm-note"]).to_have_text("They’ll be out of this game for good.")


def test_entries_after_the_winning_one_are_said_to_be_too_late(laptop, visitor):
    line = Line(phone := visitor(laptop, PHONE))
    pad = Keeper(phone).start("Ada", "Ben", rules=SUDDEN)
    line.cut()
    pad.enter(1000).enter().enter(300)
    expect(pad["#pad-latest[aria-live=polite]"]).to_contain_text("3 waiting to send")
    line.is_up = True
    expect(pad["#pad-question-text"]).to_contain_text("But the game is over.")
    phone.press("Discard all 2 entries")
    expect(pad["#verdict"]).to_have_text("Ada wins!")


def test_an_entry_waits_out_a_pause(shared):
    pad, line, ben = shared
    line.cut()
    pad.enter(500)
    paused = ben.do("pause")
    line.is_up = True
    pad.visitor.reach(paused)
    expect(pad["#pad-bank-note"]).to_have_text("The game is paused")
    ben.do("resume")
    pad.sees_scores(500, 0)


def test_an_open_score_sheet_follows_a_correction_after_the_end(laptop, visitor, pad):
    code = pad.start("Ada", "Ben", rules=SUDDEN).play([1000]).visitor.code
    reader = visitor(laptop).go(f"/t/{code}/review")
    pad.correct(row=1, column=1).enter(2000)
    expect(reader["#standings .number"]).to_have_text(["2,000", "0"])
    pad.visitor.press("Undo last turn")
    expect(reader["#pad-headline"]).to_have_text("Ada’s turn")


def test_a_keyboard_is_enough_and_each_turn_is_spoken(laptop, visitor):
    pad = Keeper(visitor(laptop)).start("Ada", "Ben")
    keys, total = pad.visitor.page.keyboard, pad["#pad-total"]
    expect(total).to_be_focused()
    keys.type("0\n")
    expect(pad["#announcer"]).to_have_text(re.compile("Ada. farkels. .Ben.’s turn."))
    keys.type("350\n")
    pad.visitor.page.get_by_role("button", name="Discard it").press("Space")
    expect(total).to_be_focused()
    pad["#sheet a"].press("Enter")
    keys.type("600\n")
    pad.sees_scores(600, 0)
    total.fill("lots")
    pad.tap(300)
    expect(pad["#announcer"]).to_have_text("300")


def test_eight_long_names_and_large_scores_fit_every_screen(laptop, visitor, pad):
    pad.start(*(f"Christopher {n}" for n in range(8)), rules="ending=equal_turns")
    pad["#pad-total"].fill("11500")
    pad["#pad-bank"].click()
    pad.sees_scores(11500, *[0] * 7)
    screen = visitor(laptop).visit(pad.visitor.code)

    def fits(who, sizes=((320, 568), (360, 640), (740, 360), (1280, 650), (1920, 1080))):
        for width, height in sizes:
            who.page.set_viewport_size({"width": width, "height": height})
            assert who.page.evaluate(MISFITS) == [], width

    fits(screen)
    fits(pad.tap(2000, 2000, 2000, 2000, 2000, 500).visitor)
    with doubled_text(pad.visitor.page):
        fits(pad.visitor, [(360, 2400)])
    pad.visitor.press("Score my dice")
    fits(pad.keep("111555").visitor)
    pad["#pad-clear"].click()
    pad.keep("1")["#pad-bank"].click()
    expect(pad["#pad-question"]).to_be_visible()
    fits(pad.visitor)
