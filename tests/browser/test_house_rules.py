import re

from playwright.sync_api import expect

from games.engine import PRESETS, Rules
from tests.support.rule_links import LOSING
from tests.support.visitor import PHONE
from tests.support.waiting import until


def unfold(visitor, *groups):
    visitor["#house-rules > summary"].click()
    for group in groups:
        visitor[f"#rules-{group} > summary"].click()


def answer(visitor, question, words):
    asked = visitor.page.get_by_role("group", name=question)
    asked.get_by_text(words, exact=True).click()


def test_house_rules_are_chosen_corrected_shared_and_remembered(laptop, visitor):
    ada = visitor(laptop, PHONE, permissions=["clipboard-read", "clipboard-write"])
    ada.go("/new").give_name("Ada")
    ada[".choice:has([value=zilch])"].click()
    ada.press("Quick")
    ada.page.get_by_label("Coach").check()
    unfold(ada, "combinations")
    expect(ada["#rules-banking .answers"]).to_contain_text("three farkels cost 500")
    ada.page.get_by_role("textbox", name="two triplets").fill("2.525")
    with ada.page.expect_navigation():
        ada.page.keyboard.press("Enter")
    expect(ada["#id_two_triplets_error"]).to_have_text("Two triplets must be a multiple of 50.")
    expect(ada["#id_two_triplets"]).to_be_focused()
    ada["#id_two_triplets"].fill(" 2 500")
    expect(ada["#changes"]).to_have_text("1 changed")
    expect(ada["#blurb"]).to_have_text("Zilch, with the house rules marked below.")
    expect(ada["#id_two_triplets_error"]).to_have_count(0)
    ada.press("Copy a link")
    expect(ada[".toast"]).to_have_text("Link copied")
    link = ada.page.evaluate("navigator.clipboard.readText()")
    ada.press("Open the table")

    table = laptop.table(ada.live().code)
    assert table["rules"] == PRESETS["zilch"].to_json() | {"target": 2500, "two_triplets": 2500}
    assert table["coach"]
    expect(ada["#waiting-room"]).to_contain_text("two triplets 2,500")
    assert link == laptop.url("/new?preset=zilch&target=2500&two_triplets=2500")
    for each in (ada.go("/new"), visitor(laptop).go(link.removeprefix(laptop.url()))):
        expect(each["[value=zilch]"]).to_be_checked()
        expect(each["#id_two_triplets"]).to_have_value("2,500")


def test_answers_that_come_before_the_scripts_still_count(laptop, visitor):
    ada, held = visitor(laptop, PHONE), []
    ada.page.route("**/joined/*.js", lambda route: held.append(route))
    ada.page.goto(laptop.url("/new"), wait_until="commit")
    ada[".choice:has([value=zilch])"].click()
    ada.page.get_by_text("A turn when you can").click()
    until(lambda: ada.page.title() and held, "the script's request")
    held.pop().continue_()
    expect(ada["#id_farkel_penalty"]).to_have_value("500")
    expect(ada["#id_max_seats"]).to_have_value("2")


def test_what_a_player_has_set_outlasts_a_change_of_preset(laptop, visitor):
    ada = visitor(laptop, PHONE)

    def tap(preset, **expected):
        ada[f".choice:has([value={preset}])"].click()
        for name, value in expected.items():
            expect(ada[f"#id_{name}"]).to_have_value(value)

    ada.go("/new")
    tap("tavern", target="4,000")
    tap("classic", target="10,000")
    ada["#id_target"].fill("3000")
    unfold(ada, "combinations")
    ada["#id_nothing"].fill("250")
    tap("boxed", target="3000", nothing="250", three_ones="300")
    tap("boxed", target="3000", nothing="0")
    for target in ("2,500", "10,000"):
        ada.go(f"/new?target={target}")
        tap("tavern", target=target, opening="0")
    ada.go("/new?opening=750")
    tap("zilch", opening="750", min_bank="300")

    ada.press("Quick")
    ada.go("/rules").page.go_back()
    expect(ada["[value=zilch]"]).to_be_checked()
    expect(ada["#id_min_bank"]).to_have_value("300")
    tap("boxed", target="2,500", opening="750", min_bank="0")

    ada.go("/new?preset=zilch&target=2500")["#id_name"].fill("Ada")
    ada.press("Open the table")
    expect(ada[".room-head p"].first).to_have_text("Zilch, to 2,500")
    for path in (f"/t/{ada.live().code}/settings", "/new"):
        ada.go(path)
        tap("boxed", target="2,500", min_bank="0")


def test_questions_come_and_go_with_the_answers_and_lose_nothing(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/new")
    just_me = ada["#id_max_seats"].get_by_text("Just me")
    ada["#id_name"].fill("Ada")
    ada["#id_target"].fill("3000")
    expect(just_me).to_have_count(0)
    unfold(ada, "ending", "turns", "of-a-kind", "combinations")
    expect(ada["#id_four_of_a_kind"]).to_be_hidden()
    answer(ada, "What do four, five and six of a kind score?", "Fixed amounts")
    ada["#id_six_of_a_kind"].fill("8000")
    answer(ada, "How many dice?", "Five")
    answer(ada, "Does a full house score?", "1,500")
    answer(ada, "Can the next player take over your points and dice?", "Yes")
    answer(ada, "How does the game end?", "After a set number of rounds")
    for name in ("target", "six_of_a_kind", "three_pairs"):
        expect(ada[f"#id_{name}"]).to_be_hidden()
    expect(ada[".answers"]).to_have_text(
        [
            "after a set number of rounds",
            "five dice · piggyback",
            "three 1s 1,000 · four 1,000 · five 2,000",
            "none",
            "full house 1,500",
            "500 to get on the board",
        ]
    )
    link = "ending=rounds&dice_count=5&full_house=1500&piggyback=true"
    expect(ada["#read-rules"]).to_have_attribute(
        "href", laptop.url(f"/rules?preset=classic&multiples=flat&{link}")
    )
    ada.press("Quick")
    ada["#id_max_seats"].select_option(label="Just me")
    expect(ada.page.get_by_text("Next you get a link")).to_be_hidden()
    ada.press("Open the table")

    table = laptop.table(ada.live().code)
    unused = {"target": 3000, "six_of_a_kind": 8000}
    chosen = {"multiples": "flat", "dice_count": 5, "full_house": 1500, "piggyback": True}
    assert table["rules"] == Rules(ending="rounds", rounds=5, **chosen, **unused).to_json()
    assert table["max_seats"] == 1

    ada.go(f"/t/{ada.code}/settings")["#rules-ending > summary"].click()
    answer(ada, "How does the game end?", "Exactly on the target")
    expect(ada["#id_target"]).to_have_value("3,000")
    ada.press("Save and go back")
    expect(ada["#id_max_seats_error"]).to_contain_text("“Just me” needs a game of rounds.")
    expect(ada["[value=exact]"]).to_be_checked()


def test_a_bad_value_stays_in_view_until_it_is_mended(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/new")
    unfold(ada, "ending")
    ada["#id_target"].fill("lots")
    expect(ada["#id_target"]).to_be_focused()
    ada["[value=rounds]"].press("Space")
    expect(ada["#id_target_error"]).to_be_visible()
    expect(ada["#id_rounds"]).to_be_visible()
    answer(ada, "Points to win", "2,500")
    expect(ada["#id_target"]).to_be_hidden()


def test_the_form_warns_while_the_rules_would_lose_points(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/new?preset=simple&three_ones=300&min_bank=1000")
    ada["#rules-banking > summary"].click()
    ada["#id_farkel_penalty"].fill("1000")
    expect(ada["#losing"]).to_be_visible()
    ada["#house-rules > summary"].click()
    expect(ada["#losing"]).to_be_visible()
    ada[".choice:has([value=simple])"].click()
    expect(ada["#losing"]).to_be_hidden()


def test_losing_rules_in_a_link_cannot_be_played_without_passing_the_warning(laptop, visitor):
    ada = visitor(laptop, PHONE).go(f"/new?{LOSING}")
    expect(ada["#losing"]).to_be_visible()
    expect(ada[".within-reach"]).not_to_be_in_viewport()


def test_a_public_table_gets_the_clock_that_its_form_shows(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/new")
    clock, public = ada["#id_decision_seconds"], ada["#id_public"]
    public.check()
    expect(clock).to_have_value("60")
    expect(clock.get_by_text("No clock")).to_have_attribute("disabled", "")
    public.uncheck()
    expect(clock).to_have_value("")
    public.check()
    clock.select_option("30")
    public.uncheck()
    expect(clock).to_have_value("30")


def test_the_rules_page_says_what_dice_score_and_why(laptop, visitor):
    ada = visitor(laptop, PHONE).go("/rules")

    def pick(dice):
        ada.press("Clear")
        for face in dice:
            ada.press(f"Add a {face}")
        return ada["#reading"]

    expect(pick("23465").locator("h3")).to_have_text("50 points")
    ada.press("Take away the 5")
    expect(ada["#reading h3"]).to_have_text("Farkel")
    expect(pick("222233")).to_contain_text("Four 2s")
    expect(ada["#reading"]).to_contain_text("400 points")
    expect(ada["#hand .dimmed"]).to_have_count(2)

    with ada.page.expect_navigation():
        ada.page.get_by_role("link", name="Zilch").click()
    expect(pick("222233")).to_contain_text("Four and a pair")
    expect(pick("223466")).to_contain_text("500 points")
    expect(ada["#reading"]).to_contain_text("hot dice")
    expect(pick("22346").locator("h3")).to_have_text("Farkel")

    ada.go("/rules?dice_count=5&full_house=1500&must_roll_hot_dice=yes")
    expect(pick("22333")).to_contain_text("Full house")
    expect(ada["#reading"]).to_contain_text("you must roll again")
    expect(ada["#add-1"]).to_have_attribute("aria-disabled", "true")
    ada.press("Clear")
    ada.press("Roll five")
    expect(ada["#hand button"]).to_have_count(5)


def test_numbers_with_a_narrow_space_are_not_taken_for_changes(laptop, visitor):
    ada = visitor(laptop, locale="fr-FR").go("/new")
    ada[".choice:has([value=zilch])"].click()
    expect(ada["#id_straight"]).to_have_value("1\u202f500")
    expect(ada["#rules-straights .answers"]).to_contain_text("1\u202f500")
    ada["#id_target"].fill("5.000")
    expect(ada["[data-question=target] [aria-pressed=true]"]).to_contain_text("5\u202f000")
    expect(ada["#read-rules"]).to_have_attribute("href", re.compile(r"\?preset=zilch&target=5000$"))
