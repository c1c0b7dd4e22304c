import re

from playwright.sync_api import expect

from games.engine import PRESETS
from games.engine.scoring import every_keep
from games.protocol.keeps import keep_json
from tests.support.accounts import Member
from tests.support.catalogues import english_in, said
from tests.support.pad import Keeper
from tests.support.scenes.pages import borrow_session
from tests.support.visitor import PHONE
from tests.support.waiting import until

# All that a page ever shows or announces, however briefly.
OVERHEAR = """
const overheard = new Set(JSON.parse(sessionStorage.overheard ?? "[]"));
function listen() {
  const walker = document.createTreeWalker(document.documentElement);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data && !node.parentElement.closest("script, noscript, code, .languages"))
      overheard.add(node.data);
    for (const name of ["aria-label", "title", "placeholder", "alt", "data-empty"])
      overheard.add(node.getAttribute?.(name) ?? "");
  }
  sessionStorage.overheard = JSON.stringify([...overheard]);
}
addEventListener("DOMContentLoaded", () => {
  listen();
  new MutationObserver(listen).observe(document, { subtree: true, childList: true });
});
"""


def switch(visitor, name):
    with visitor.page.expect_navigation():
        visitor.press(name)


def test_a_spanish_and_a_german_browser_play_from_the_invite_to_the_review(laptop, visitor):
    ines, kai = (
        visitor(laptop, PHONE, locale=locale, reduced_motion="reduce")
        for locale in ("es-AR", "de-AT")
    )
    for each in (ines, kai):
        each.context.add_init_script(OVERHEAR)
        each.hurry()
    with ines.go("/").page.expect_navigation():
        ines.page.get_by_role("link", name=said("es", "Play with friends")).click()
    ines.page.get_by_label(said("es", "Your name")).fill("Inés")
    ines["#id_target"].fill("2.000")
    ines["#id_coach"].set_checked(True, force=True)
    ines.press(said("es", "Open the table"))
    kai.page.goto(ines.live()["#invite-link"].input_value())
    kai.page.get_by_label(said("de", "Your name")).first.fill("Kai")
    kai.press(said("de", "Sit down"))
    expect(kai["#leave"]).to_be_visible()
    ines["#add-bot"].click()
    expect(kai["#room-seats .name"].last).to_have_text(said("de", "Steady Bot"))
    expect(ines["#room-seats .name"].last).to_have_text(said("es", "Steady Bot"))
    laptop.fix_dice(code := ines.code, (0, 1))
    referee = laptop.watch(code)
    ines["#start"].click()

    def awaits_a_person(table):
        return table["status"] == "finished" or (table["turn"] and table["turn"]["seat"] < 2)

    while turn := referee.until(awaits_a_person).table["turn"]:
        mover = (ines, kai)[turn["seat"]].reach(referee.table["version"])
        if len(turn["keeps"]) > 1:
            mover["#hint"].click()
            expect(mover["#hint-reason"]).to_be_visible()
            mover["#hint"].click()
        referee.reach(mover.move(turn).version)

    best = f"{max(seat['score'] for seat in referee.table['seats']):,}".replace(",", ".")
    for each, language in ((ines, "es"), (kai, "de")):
        expect(each["#standings .number"].first).to_have_text(best)
        with each.page.expect_navigation():
            each["#review"].click()
        expect(each["#story .analysis-status"]).to_have_count(0)
        for tab in each[".parts a"].all():
            tab.click()
        overheard = each.page.evaluate("JSON.parse(sessionStorage.overheard)")
        assert len(overheard) > 300
        assert [text for text in overheard if english_in(text, language)] == []
    assert laptop.record(code)["seats"][2]["name"] == "Steady Bot"


def test_scripts_name_every_keep_as_the_engine_does(laptop, visitor):
    keeps = [keep_json(keep) for rules in PRESETS.values() for keep in every_keep(rules)]
    script = """async (keeps) => {
      const page = document.querySelector("script[type=module]").src;
      return keeps.map((await import(new URL("../js/game/keep_names.js", page))).keepName);
    }"""
    named = visitor(laptop).go("/rules").page.evaluate(script, keeps)
    assert named == [keep["name"] for keep in keeps]


def test_changing_language_in_mid_turn_keeps_the_pick_and_the_message(game, stage):
    ada, _ = game()
    stage(ada, dice="152366", scores=[1500, 500])
    ada[".die[data-value='5']"].click()
    ada[".bar [data-open=chat]"].click()
    ada["#chat-form input"].fill("Bis gleich")
    ada.page.keyboard.press("Escape")
    ada["#open-menu"].click()
    switch(ada, "Deutsch")
    expect(ada.live()["html"]).to_have_attribute("lang", "de")
    expect(ada[".die[data-value='5']"]).to_have_attribute("aria-pressed", "true")
    expect(ada["#bank"]).to_contain_text(said("de", "Bank %(points)s") % {"points": 50})
    expect(ada["#seats"]).to_contain_text("1.500")
    expect(ada["#chat-form input"]).to_have_value("Bis gleich")


def test_changing_language_keeps_a_half_filled_form(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/new")
    ada.page.get_by_label("Your name").fill("Ada")
    ada["label:has([name=preset][value=zilch])"].click()
    ada["#id_target"].fill("3,500")
    switch(ada, "Français")
    expect(ada["[name=preset][value=zilch]"]).to_be_checked()
    expect(ada["#id_target"]).to_have_value("3\u202f500")
    ada.press(said("fr", "Open the table"))
    table = laptop.table(ada.live().code)
    assert (table["seats"][0]["name"], table["rules"]["target"]) == ("Ada", 3500)
    assert table["rules"]["min_bank"] == PRESETS["zilch"].min_bank


def test_a_form_that_was_refused_is_not_sent_again_and_no_password_is_stored(laptop, visitor):
    ada = visitor(laptop).go("/accounts/login")
    ada["#id_username"].fill("Nobody at all")
    ada["#id_password"].fill("six ivory dice")
    switch(ada, "Log in")
    ada["#id_password"].fill("six ivory dice")
    ada.page.add_init_script("window.handedOn = JSON.stringify(sessionStorage)")
    with ada.page.expect_request(re.compile("/accounts/login")) as asked:
        ada.press("Español")
    assert asked.value.method == "GET"
    expect(ada["html"]).to_have_attribute("lang", "es")
    expect(ada["#id_username"]).to_have_value("Nobody at all")
    handed_on = ada.page.evaluate("handedOn")
    assert ("Nobody" in handed_on, "ivory" in handed_on) == (True, False)


def test_a_link_that_is_shown_once_stays_on_the_page(laptop, visitor):
    ada = visitor(laptop, PHONE)
    ada.open_table("Ada")
    with ada.go("/accounts/keep").page.expect_navigation():
        ada["main form button"].first.click()
    link = ada["#kept-link"].input_value()
    ada.press("Deutsch")
    expect(ada["#toasts"]).to_contain_text("the next will be in that language")
    expect(ada["#kept-link"]).to_have_value(link)
    expect(ada.go("/")["html"]).to_have_attribute("lang", "de")


def test_changing_language_keeps_a_correction_on_the_pad(laptop, visitor):
    ada = visitor(laptop, PHONE)
    pad = Keeper(ada).start("Ada", "Ben").play([500]).tap(600)
    pad.correct(row=1, column=1).tap(700)
    ada["#open-menu"].click()
    switch(ada, "Français")
    expect(ada.live()["#pad-bank-label"]).to_have_text(
        said("fr", "Save %(points)s") % {"points": 700}
    )
    ada["#pad-bank"].click()
    pad.sees_scores(700, 0)
    expect(ada["#pad-total"]).to_have_value("600")


def test_changing_language_keeps_ones_place_in_the_guided_turn(laptop, visitor):
    ada = visitor(laptop, PHONE, reduced_motion="reduce").go("/learn")
    ada["#roll"].click()
    switch(ada, "Deutsch")
    expect(ada["#lesson"]).to_have_attribute("data-step", "singles")
    ada[".die[data-value='1']"].click()
    switch(ada, "Español")
    expect(ada["#turn-points"]).to_have_text("100")
    ada["#roll"].click()
    expect(ada["#dice .die"]).to_have_count(5)
    ada.page.reload()
    expect(ada["#lesson"]).to_have_attribute("data-step", "start")


def test_changing_language_keeps_the_dice_picked_in_practice_and_in_the_rules(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/rules")
    ada["#add-2"].click()
    switch(ada, "Español")
    expect(ada["#hand button"]).to_have_count(6)
    ada.go("/practice")[".die[aria-disabled=false]"].first.click()
    picked = ada[".die[aria-pressed=true]"].count()
    switch(ada, "Français")
    expect(ada[".die[aria-pressed=true]"]).to_have_count(picked)


def test_changing_language_leaves_open_what_was_unfolded(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/tournaments/new")
    ada["#more > summary"].click()
    switch(ada, "Español")
    expect(ada["#id_starts_at"]).to_be_visible()


def test_the_last_of_two_quick_taps_on_the_picker_counts(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/")
    held = []
    ada.page.route("**/language", lambda route: held.append(route), times=1)
    with ada.page.expect_navigation():
        for language in ("es", "de"):
            ada[f".languages [value={language}]"].dispatch_event("click")
        ada.page.wait_for_timeout(200)
        until(lambda: ada.page.title() and held, "the first tap’s request")[0].continue_()
    expect(ada["html"]).to_have_attribute("lang", "de")
    expect(ada.go("/rules")["html"]).to_have_attribute("lang", "de")


def test_changing_language_keeps_a_saved_set_picked(laptop, visitor):
    ada = visitor(laptop, PHONE)
    borrow_session(ada, Member(laptop).sign_up("Ada"))
    ada.go("/new")["label:has([name=preset][value=zilch])"].click()
    ada["#id_target"].fill("3,500")
    ada["#house-rules > summary"].click()
    ada["#saving > summary"].click()
    ada["#set-name"].fill("Sundays")
    ada["#set-name"].press("Enter")
    expect(ada["#saved-choices [aria-pressed=true]"]).to_have_text("Sundays")
    switch(ada, "Español")
    expect(ada["#id_target"]).to_have_value("3.500")
    expect(ada["#saved-choices [aria-pressed=true]"]).to_have_text("Sundays")


def test_a_german_tip_stays_off_the_dice_of_a_small_phone_either_way_up(laptop, visitor, stage):
    [ben] = laptop.seated("Ben")
    kai = visitor(laptop, PHONE, locale="de", reduced_motion="reduce")
    kai.named = lambda english: said("de", english)
    kai.sit(ben.code, "Kai")
    ben.until(lambda table: len(table["seats"]) == 2).do("start")
    stage(kai, seat=1, dice="152343", tray=["111555"])
    expect(kai["#tip"]).to_be_visible()
    for width, height in ((320, 568), (740, 360)):
        kai.page.set_viewport_size({"width": width, "height": height})
        tip, tray = kai["#tip"].bounding_box(), kai["#tray"].bounding_box()
        assert tip["y"] >= tray["y"] + tray["height"]
        expect(kai["#tip"]).to_be_in_viewport(ratio=0.99)
