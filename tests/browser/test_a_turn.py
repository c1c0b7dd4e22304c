import pytest
from playwright.sync_api import expect

from tests.support.tour import doubled_text
from tests.support.visitor import PHONE

PICKED = "#dice .die[aria-pressed=true]"
# What a browser's own bars leave of common screens, and the smallest that a die may be there.
WINDOWS = [
    (375, 553, 26),
    (390, 664, 44),
    (740, 360, 40),
    (1024, 690, 64),
    (1366, 641, 44),
    (1280, 760, 50),
    (1536, 730, 64),
    (1920, 950, 64),
]
AS_SAFARI_LOCKS = """
addEventListener("pointerdown", () => { window.tapped = true });
navigator.wakeLock.request = async () => {
  if (!window.tapped) throw new DOMException("Permission was denied", "NotAllowedError");
  return (window.held = { released: false, release() { this.released = true } });
};
"""
NOTE_THE_FARKEL = """() => new MutationObserver(() => {
  const dice = [...document.querySelectorAll("[data-mood=farkel] .die")];
  if (dice.length) window.farkelled = dice.map((die) => Number(die.dataset.value));
}).observe(document.getElementById("felt"), { attributes: true })"""
NOTE_THE_TUMBLE = """() => {
  const get = (id) => document.getElementById(id);
  window.inTheAir = new Promise((resolve) => new MutationObserver(() => {
    if (!document.querySelector(".tumbling")) return;
    const note = getComputedStyle(get("roll-note"));
    resolve([get("subline").textContent, !get("clock").hidden, note.opacity]);
  }).observe(get("dice"), { subtree: true, attributes: true }));
}"""


def tap_quickly(visitor, *positions):
    """Real touches, 50 ms apart."""
    boxes = [visitor["#dice .die"].nth(position).bounding_box() for position in positions]
    for box in boxes:
        visitor.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        visitor.page.wait_for_timeout(50)


def test_three_quick_taps_on_1_1_5_pick_250_and_others_see_it(laptop, visitor, game, stage):
    ada, _ = game()
    watcher = visitor(laptop).visit(ada.code)
    watcher.reach(stage(ada, dice="121345"))
    tap_quickly(ada, 0, 2, 5)
    for each in (ada, watcher):
        expect(each["#caption"]).to_have_text("Two 1s + one 5 = 250")
    expect(ada["#roll"]).to_have_text("Roll 3 dice28% farkel risk")
    expect(ada["#bank"]).to_have_text("Bank250 more to get on the board")
    expect(ada["#bank"]).to_be_disabled()
    assert ada.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize("others", [1, 7])
def test_a_first_turn_fits_common_windows_with_room_for_the_dice(laptop, visitor, stage, others):
    host, *_ = laptop.seated(*(f"Player {number}" for number in range(others)))
    ada = visitor(laptop, reduced_motion="reduce").sit(host.code, "Ada")
    host.until(lambda table: table["seats"][-1]["seed"]).do("start")
    stage(ada, seat=others, dice="121345", tray=["111555"])
    expect(ada["#tip"]).to_be_visible()
    measure = "die => [die.offsetWidth, document.documentElement.scrollHeight - innerHeight]"
    for width, height, least in WINDOWS:
        ada.page.set_viewport_size({"width": width, "height": height})
        die, hidden = ada["#dice .face"].first.evaluate(measure)
        assert (die >= least, hidden) == (True, 0), (width, height, die)


def test_one_tap_takes_or_drops_a_whole_combination_and_dead_dice_take_none(game, stage):
    ada, _ = game()
    stage(ada, dice="444152")
    expect(ada["#dice .dead"]).to_have_count(1)
    tap_quickly(ada, 5, 1)
    expect(ada["#caption"]).to_have_text("Three 4s = 400")
    tap_quickly(ada, 3, 1)
    expect(ada["#caption"]).to_have_text("One 1 = 100")
    ada[".shortcut"].first.tap()
    expect(ada[PICKED]).to_have_count(5)
    expect(ada["#bank"]).to_have_text("Bank 550Makes 550")


def test_a_double_click_rolls_once(laptop, game, stage):
    ada, ben = game()
    version = stage(ada)
    laptop.backstage.load_dice(ada.code, 6, farkel=False)
    ada["#roll"].dblclick()
    ada.reach(version + 1)
    ben.do("resign")
    assert [event["type"] for event in ben.events].count("rolled") == 1
    expect(ada["#verdict"]).to_have_text("You win!")
    expect(ada[".toast"]).to_have_count(0)


def test_a_farkel_is_shown_and_what_was_lost_is_said_over_the_clear_table(laptop, game, stage):
    ada, _ = game()
    stage(ada, dice="111246")
    laptop.backstage.load_dice(ada.code, 3, farkel=True)
    ada[".shortcut"].first.tap()
    ada.page.evaluate(NOTE_THE_FARKEL)
    ada["#roll"].tap()
    expect(ada["#headline"]).to_have_text("Ben’s turn")
    expect(ada["#caption"]).to_have_text("You farkelled and lost 1,000")
    expect(ada["#dice"]).to_contain_class("clear")
    assert ada.page.evaluate("farkelled") == laptop.record(ada.code)["events"][-2]["dice"]


def test_nothing_gives_a_farkel_away_while_the_dice_are_in_the_air(laptop, game, stage):
    ada, _ = game(decision_seconds=300)
    stage(ada, dice="111246", scores=[500, 0])
    laptop.backstage.load_dice(ada.code, 3, farkel=True)
    ada[".shortcut"].first.tap()
    ada.page.evaluate(NOTE_THE_TUMBLE)
    ada["#roll"].tap()
    assert ada.page.evaluate("window.inTheAir") == ["9,500 to go", True, "0"]


def test_the_loser_gets_no_confetti(laptop, visitor, game):
    ada, _ = game()
    watcher = visitor(laptop).visit(ada.code)
    for each in (ada, watcher):
        each.page.evaluate("Element.prototype.animate = () => ({})")  # so that none is cleared away
    ada[".bar [data-dialog=menu]"].click()
    ada.press("Resign")
    expect(ada["#confirm"]).to_contain_text("That ends the game")
    ada["#confirm"].get_by_role("button", name="Resign").click()
    expect(watcher[".confetti"].first).to_be_attached()
    expect(ada["#verdict"]).to_have_text("Ben wins!")
    assert ada[".confetti"].count() == 0


def test_in_the_last_round_bank_says_what_it_takes(game, stage):
    ada, _ = game()
    stage(ada, dice="444152", scores=[9500, 10000], last_round=[0])
    expect(ada["#bank"]).to_have_text("BankPick dice first")
    tap_quickly(ada, 0, 3)
    expect(ada["#bank"]).to_have_text("BankPass 10,000 to bank")
    tap_quickly(ada, 4)
    ada["#bank"].tap()
    expect(ada["#verdict"]).to_have_text("You win!")


def test_each_tip_shows_when_it_applies_and_does_not_come_back(game, stage):
    ada, _ = game()
    stage(ada, dice="113466")
    expect(ada["#tip"]).to_contain_text("Tap the bright dice")
    ada["#dice .die"].first.click()
    expect(ada["#tip"]).to_contain_text("first bank has to be 500")
    ada.page.reload()
    expect(ada["#caption"]).to_have_text("One 1 = 100")
    expect(ada["#tip"]).to_be_hidden()


def test_a_tip_and_a_chat_message_cover_nothing_that_a_turn_needs(game, stage):
    ada, ben = game(decision_seconds=60)
    ada.page.emulate_media(reduced_motion="reduce")
    stage(ada, dice="11346", tray=["5"])
    ben.do("chat", text="Your go")
    always = ".bar, #seats, .turn-who, #dice, .stake, #caption, #shortcuts, #moves"
    for cover, needs in ((ada[".toast"], always), (ada["#tip"], f"{always}, #tray")):
        expect(cover).to_be_visible()
        box = cover.bounding_box()
        for needed in ada[needs].all():
            other = needed.bounding_box()
            top, bottom = other["y"], other["y"] + other["height"]
            assert box["y"] >= bottom or box["y"] + box["height"] <= top, needed
    dice = ada["#dice"].bounding_box()
    ada["#dice .die"].nth(0).click()
    expect(ada["#tip"]).to_contain_text("first bank")
    ada["#dice .die"].nth(0).click()
    expect(ada["#tip"]).to_be_hidden()
    assert ada["#dice"].bounding_box() == dice


def test_the_points_at_stake_are_the_biggest_number_and_in_the_middle(game, stage):
    ada, _ = game()
    stage(ada, dice="113466", scores=[9000, 9000])
    sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    [at_stake] = ada["#turn-points"].evaluate_all(sizes)
    assert at_stake > 1.5 * max(ada["#play :not(#turn-points):visible"].evaluate_all(sizes))
    box = ada["#turn-points"].bounding_box()
    assert box["x"] + box["width"] / 2 == pytest.approx(180, abs=1)


def test_the_screen_is_kept_awake_even_where_that_takes_a_tap(game):
    ada, ben = game()
    ada.context.add_init_script(AS_SAFARI_LOCKS)
    ada.page.reload()
    ada.live()["#headline"].tap()
    ada.page.wait_for_function("() => window.held?.released === false")
    ben.do("resign")
    ada.page.wait_for_function("() => held.released")


def test_with_doubled_text_the_dice_of_a_full_table_are_on_the_screen(laptop, visitor, stage):
    [ben] = laptop.seated("Ben")
    ada = visitor(laptop, PHONE).sit(ben.code, "Ada")
    for _ in range(6):
        ben.do("add_bot", level="easy")
    laptop.fix_dice(ben.code, browsers=[1])
    ben.do("start")
    ben.until(lambda table: table["turn"]["seat"] < 2)
    stage(ada, seat=1, dice="152346")
    with doubled_text(ada.page):
        ada.page.evaluate("scrollTo(0, 0)")
        expect(ada["#dice .die"].last).to_be_in_viewport(ratio=1)
