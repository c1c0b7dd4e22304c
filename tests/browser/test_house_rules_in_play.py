"""The later house rules at a table: whole games, and the moments that only they bring."""

import csv
import io
import json

import pytest
from playwright.sync_api import expect

from games.management import verify
from tests.browser.test_second_taps import Finger
from tests.support.visitor import PHONE

# Rules that don't meet share a game.
GAMES = {
    "five dice, exactly": {"dice_count": 5, "full_house": 1500, "ending": "exact", "target": 1500},
    "piggyback, in rounds": {
        **{"piggyback": True, "multiples": "plus_1000"},
        **{"ending": "rounds", "rounds": 4, "target": 1000},
    },
    "forced hot dice, equal turns": {
        **{"must_roll_hot_dice": True, "three_pairs": 10000, "ending": "equal_turns"},
        **{"short_straights": True, "low_straight": 1000, "high_straight": 1500},
        **{"multiples": "flat", "four_of_a_kind": 1200, "opening": 1050, "target": 2500},
    },
}


@pytest.fixture
def checked(laptop, tmp_path):
    """Has a finished game's dice checked by `farkel verify`, and then on its review page."""

    def check(reader, code):
        record, path = laptop.record(code), tmp_path / "record.json"
        path.write_text(json.dumps(record))
        assert (record["format"], verify.main([str(path)])) == (2, 0)
        reader.go(f"/t/{code}/review#dice").press("Check the dice")
        rolls = sum(event["type"] == "rolled" for event in record["events"])
        expect(reader["#findings li.passed"].last).to_contain_text(f"All {rolls} rolls")
        return record

    return check


def sit_down(laptop, visitor, **setup):
    """Ada as host, on a phone that skips the pauses."""
    [opener] = laptop.seated("Ben", **setup)
    opener.do("leave")
    ada = visitor(laptop, PHONE, reduced_motion="reduce")
    ada.hurry()
    return ada.sit(opener.code, "Ada"), opener


def play_every_seat(ada, referee):
    """Returns each turn that was on the table."""
    seen = []
    while turn := referee.until(lambda table: table["status"] != "waiting").table["turn"]:
        seen.append(turn)
        ada.reach(referee.table["version"])
        if turn["round"] and turn["round"] < referee.table["rules"]["rounds"]:
            unit = "Round" if len(referee.table["seats"]) > 1 else "Turn"
            expect(ada["#subline"]).to_contain_text(f"{unit} {turn['round']} of")
        referee.reach(ada.move(turn).version)
    return seen


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_is_played_and_its_record_checks_out(laptop, visitor, checked, name):
    rules = {"opening": 0} | GAMES[name]
    ada, referee = sit_down(laptop, visitor, rules=rules)
    ada.press("Add a player on this device")
    ada["#local-name"].fill("Cleo")
    ada["#local-name"].press("Enter")
    expect(ada["#room-seats li"]).to_have_count(2)
    laptop.fix_dice(ada.code, browsers=[0])
    ada.press("Start the game")
    seen = play_every_seat(ada, referee)

    seats = sorted(referee.table["seats"], key=lambda seat: seat["place"])
    totals = [f"{seat['score']:,}" for seat in seats]
    expect(ada["#standings .number"]).to_have_text(totals)
    assert any(turn["carried"] for turn in seen) == ("piggyback" in rules)
    assert any(turn["overshoots"] for turn in seen) == (rules["ending"] == "exact")
    forced = any(keep["must_roll"] for turn in seen for keep in turn["keeps"])
    assert forced == ("must_roll_hot_dice" in rules)

    record = checked(ada, referee.code)
    ada.open_part("Scores")
    sheet = [ada[f"#sheet td:nth-of-type({n}) b"].last.inner_text() for n in (1, 2)]
    assert sorted(sheet) == sorted(totals)
    ada.open_part("Replay")
    expect(ada["#slider"]).to_have_attribute("max", str(len(seen)))
    ada["#slider"].press("End")
    assert sorted(ada["#replay-scores b"].all_inner_texts()) == sorted(totals)
    text = laptop.get(f"/t/{referee.code}/scores.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert {row["player"]: int(row["total"]) for row in rows} == {
        seat["name"]: seat["score"] for seat in seats
    }
    taken = [event["points"] for event in record["events"] if event["type"] == "piggyback"]
    assert [int(row["carried"]) for row in rows if row.get("carried", "0") != "0"] == taken
    if taken:
        move = next(number for number, turn in enumerate(seen, 1) if turn["offer"])
        ada.go(f"/t/{referee.code}/review#move-{move}")
        expect(ada["#replay-table"]).to_contain_text(f"takes {taken[0]:,} and rolls")
        expect(ada["#sheet"]).to_contain_text("† began with the points on offer")


def test_a_game_alone_is_played_played_again_and_resigned(laptop, visitor, checked):
    ada, referee = sit_down(laptop, visitor, max_seats=1, rules={"ending": "rounds", "rounds": 3})
    for selector in ("#invite", "#add-bot-row", "#open-local"):
        expect(ada[selector]).to_be_hidden()
    laptop.fix_dice(ada.code, browsers=[0])
    ada.press("Start the game")
    play_every_seat(ada, referee)
    expect(ada["#verdict"]).to_have_text(f"{referee.table['seats'][0]['score']:,} points")
    expect(ada["#announcer"]).to_contain_text("Final score")

    checked(ada, referee.code)
    expect(ada["#sheet tbody th"]).to_have_text(["1", "2", "3"])
    rows = laptop.get(f"/t/{referee.code}/scores.csv").text.splitlines()[1:]
    assert [row[0] for row in rows] == ["1", "2", "3"]

    ada.visit(referee.code).press("Play again")
    expect(ada["#subline"]).to_have_text("Turn 1 of 3")
    assert ada.live().code != referee.code
    ada["#open-menu"].click()
    ada["#resign button"].click()
    ada["#confirm"].get_by_role("button", name="Resign").click()
    expect(ada["#verdict-note"]).to_have_text("You resigned.")
    assert laptop.table(ada.code)["status"] == "abandoned"


def test_a_lone_host_is_told_how_to_play_rounds_alone(laptop, visitor):
    ada, _ = sit_down(laptop, visitor, rules={"ending": "rounds"})
    expect(ada["#start-note"]).to_have_text("to play alone, change Seats to “Just me”")


def test_an_offer_is_told_to_everyone_and_answered_by_key(laptop, visitor, game, stage):
    ada, ben = game(rules={"piggyback": True}, coach=True)
    watcher = visitor(laptop).visit(ada.code)
    ben.reach(stage(ada, seat=1, dice="111246", scores=[500, 500])).move()
    expect(ada.page.get_by_role("button", name="Take 1,000 and roll 3 dice")).to_be_visible()
    for each in (ada, watcher):
        expect(each["#tray"]).to_have_text("1,000 on offer · 28% farkel risk")
        expect(each["#announcer"]).to_contain_text("On offer: 1,000, with 3 dice to roll.")
    expect(watcher["#offer"]).to_be_hidden()
    ada.page.keyboard.press("h")
    expect(ada["#offer .advised"]).to_have_id("take")

    laptop.backstage.load_faces(ada.code, "553")
    ada.reach(laptop.backstage.new_version(ada.code))
    ada.page.keyboard.press("t")
    expect(watcher["#tray"]).to_have_text("Piggyback 1,000")
    expect(ada["#bank"]).to_contain_text("Pick dice first")
    ada.page.keyboard.press("1")
    expect(ada["#turn-points"]).to_have_text("1,050")
    expect(ada["#roll"]).to_contain_text("Roll 2 dice")

    version = stage(ada, offer=[1000, 3])
    ada.page.keyboard.press("r")
    rolls = [event["dice"] for event in ben.reach(version + 1).events if event["type"] == "rolled"]
    assert [len(dice) for dice in rolls] == [3, 6]
    assert sum(event["type"] == "piggyback" for event in ben.events) == 1


def test_a_second_tap_on_bank_does_not_answer_the_next_players_offer(laptop, visitor, stage):
    ada = visitor(laptop, PHONE)
    [opener] = laptop.seated("Ben", rules={"piggyback": True})
    opener.do("leave")
    ada.sit(opener.code, "Ada").press("Add a player on this device")
    ada["#local-name"].fill("Cleo")
    ada["#local-name"].press("Enter")
    expect(ada["#room-seats li"]).to_have_count(2)
    ada.press("Start the game")
    expect(ada["#play"]).to_be_visible()
    stage(ada, dice="111246", scores=[500, 500])
    finger = Finger(ada)
    ada.page.keyboard.press("a")
    finger.tap(ada["#bank"])
    expect(ada["#take"]).to_be_visible()
    assert finger.is_over(ada["#take"])
    finger.again()
    assert finger.commands == ["bank"]


def test_forced_hot_dice_turn_bank_off_and_say_why(game, stage):
    ada, _ = game(rules={"must_roll_hot_dice": True, "dice_count": 5})
    stage(ada, dice="15", tray=["444"], scores=[500])
    ada.page.keyboard.press("a")
    expect(ada["#bank"]).to_be_disabled()
    expect(ada["#bank"]).to_contain_text("Hot dice")
    expect(ada["#roll"]).to_contain_text("Roll 5 dice")
    ada["#dice .die"].last.click()
    expect(ada["#bank"]).to_contain_text("Bank 500")


def test_what_would_pass_an_exact_target_says_so(laptop, game, stage):
    ada, ben = game(rules={"ending": "exact"})
    stage(ada, dice="444115", scores=[9850])
    dice = ada["#dice .die"]
    expect(ada["#subline"]).to_have_text("Exactly 150 to go")
    expect(ada["#dice .die[data-note=over]"]).to_have_count(3)
    dice.first.click(force=True)
    expect(ada["#caption"]).to_have_text("Three 4s = 400 · past the target")
    dice.nth(3).click()
    expect(ada["#subline"]).to_have_text("Exactly 50 more")
    dice.nth(4).click()
    expect(ada["#caption"]).to_have_text("Two 1s = 200 · past the target")
    expect(dice.nth(3)).to_have_attribute("aria-pressed", "true")

    laptop.backstage.load_faces(ada.code, "12346")
    ada["#roll"].click()
    expect(ada["#caption"]).to_have_text("Your roll would pass the target · 100 lost")
    expect(ada["#announcer"]).to_contain_text("Farkel! That roll would go past the target.")

    stage(ada, dice="152346", scores=[9850])
    expect(ada["#caption"]).to_have_text("Keep 150 to win")
    ada.page.keyboard.press("a")
    expect(ada["#roll"]).to_be_disabled()
    ada.press("Bank 150 Wins the game")
    assert ben.until(lambda table: not table["turn"]).table["winner"] == 0


def test_in_the_last_of_the_rounds_one_can_ask_to_join_while_a_turn_is_left(
    laptop, visitor, game, stage
):
    ada, _ = game(rules={"ending": "rounds", "rounds": 3})
    late = visitor(laptop).visit(ada.code)
    stage(ada, scores=[900, 500], first=1, rounds_played=2)
    expect(ada["#subline"]).to_have_text("Last round")
    expect(late["#open-late"]).to_be_disabled()
    stage(ada, seat=1, first=1, rounds_played=2)
    expect(ada["#subline"]).to_have_text("Last round · 900 to beat")
    expect(late["#open-late"]).to_be_enabled()


def test_a_last_turn_says_what_it_takes_to_lead(game, stage):
    ada, _ = game(rules={"ending": "rounds", "rounds": 3})
    stage(ada, dice="152366", scores=[800, 900], first=1, rounds_played=2)
    ada.page.keyboard.press("1")
    expect(ada["#bank"]).to_have_text("Bank 10050 short of the lead")
    ada.page.keyboard.press("2")
    expect(ada["#bank"]).to_have_text("Bank 150Makes 950")
    # The other seat holds the tie.
    stage(ada, scores=[700, 700])
    expect(ada["#subline"]).to_have_text("Last round · 700 to beat")
