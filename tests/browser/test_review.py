import csv
import re

import pytest
from playwright.sync_api import expect

from tests.support.client import play_out
from tests.support.scenes.reviewing import played_by
from tests.support.visitor import PHONE

SHORT = {"target": 2500}
# A step's timer comes due between a link's change of the address and the news of it.
STEP_AND_THEN_LINK = """() => {
  const setTimer = setTimeout;
  window.setTimeout = (job) => { window.due = job };
  document.getElementById("move-on").click();
  window.setTimeout = setTimer;
  location.hash = "#move-1";
  due();
}"""


def played(site, *names):
    sockets = site.started(*names, rules=SHORT)
    return site.record(play_out(sockets)["code"])


def totals(record):
    return [f"{seat['score']:,}" for seat in record["seats"]]


@pytest.fixture(scope="module")
def record(laptop):
    return played(laptop, "Ada", "<i>Ben</i>")


def test_the_replay_steps_by_button_key_slider_and_link(laptop, visitor, record):
    reader = visitor(laptop).go(f"/t/{record['code']}/review").open_part("Replay")
    moves = [e for e in record["events"] if e["type"] in ("started", "rolled", "banked")]
    turns = [e for e in record["events"] if e["type"] in ("banked", "farkel")]
    turn_ends = [sum(move["n"] <= turn["n"] for move in moves) - 1 for turn in turns]

    def is_at(move):
        expect(reader["#replay"]).to_have_attribute("data-move", str(move))

    reader.press("Next move")
    rolled = "Rolled " + ", ".join(map(str, moves[1]["dice"]))
    expect(reader["#replay-table .rolled"]).to_have_attribute("aria-label", rolled)
    for key, move in (
        ("ArrowLeft", 0),
        ("ArrowLeft", 0),
        ("Shift+ArrowRight", turn_ends[0]),
        ("Shift+ArrowRight", turn_ends[1]),
        ("ArrowRight", turn_ends[1] + 1),
    ):
        reader.page.keyboard.press(key)
        is_at(move)
    reader.press("Previous turn")
    expect(reader.page).to_have_url(re.compile(f"#move-{turn_ends[1]}$"))
    reader.page.reload()
    is_at(turn_ends[1])
    reader.page.evaluate(STEP_AND_THEN_LINK)
    is_at(1)

    reader["#slider"].press("End")
    expect(reader["#replay-scores b"]).to_have_text(totals(record))
    expect(reader["#replay-table"]).to_contain_text("wins!")
    expect(reader["#replay-scores .name"]).to_have_text(["Ada", "<i>Ben</i>"])
    reader.open_part("Scores")["#sheet a"].first.click()
    is_at(turn_ends[0])


def test_the_win_chance_graph_and_the_costliest_decisions_move_the_replay(site, visitor):
    record = played(site, "Ada", "Ben")
    reader = visitor(site, PHONE, via=1, reduced_motion="reduce").go(f"/t/{record['code']}/review")
    graph = reader.open_part("Replay")["#chance-chart > svg"]
    graph.tap(position={"x": graph.bounding_box()["width"] - 2, "y": 60})
    chances = ["100%" if seat == record["winner"] else "0%" for seat in (0, 1)]
    expect(reader["#replay-scores small"]).to_have_text(chances)
    expect(reader["[data-estimate]:visible"]).to_have_count(0)

    seats = site.get(f"/t/{record['code']}/review/analysis").json()["seats"]
    expect(reader[".verdict"].last).to_contain_text(seats[1]["summary"])
    costliest = [decision for seat in seats for decision in seat["costliest"]]
    expect(reader[".costly a"]).to_have_count(len(costliest))
    for link, decision in zip(reader[".costly a"].all(), costliest, strict=True):
        expect(link.locator(".reason")).to_have_text(decision["reason"])
        reader.open_part("Errors")
        link.click()
        better = reader["#judgement"].get_by_role("img", name=f"Better: {decision['best']}")
        kept = better.locator(".face:not(.dimmed)")
        expect(kept).to_have_count(len(decision["pictured"]["best"]["keep"]))
        expect(reader["#replay-table"]).to_be_in_viewport()


def test_a_latecomer_and_an_early_end_are_reviewed_as_an_estimate(laptop, visitor):
    players = laptop.started("Ada", "Ben")
    host = next(each for each in players if each.guest.name == "Ada")

    def play_turns(count):
        for _ in range(count):
            mover = next(s for s in players if s.reach(host.table["version"]).is_mover())
            while mover.is_mover():
                host.reach(mover.move())

    play_turns(3)
    players.append(cleo := laptop.guest("Cleo").join(host.code))
    host.reach(cleo.do("ask_to_join"))
    host.do("approve", request=host.table["requests"][0]["id"])
    play_turns(4)
    host.do("drop", seat_id=host.table["seats"][1]["id"])
    host.do("end")

    reader = visitor(laptop).go(f"/t/{host.code}/review")
    expect(reader["h1"]).to_have_text("No winner")
    expect(reader["#luck"]).to_contain_text(re.compile("The dice .* about"))
    reader.open_part("Replay")
    expect(reader["#chances-title"]).to_have_text("Win chance estimate", use_inner_text=True)
    expect(reader["#replay-scores small"].last).to_have_text("not here yet")
    expect(reader["#sheet tbody tr"].first.locator("a")).to_have_count(2)
    expect(reader["#score-chart > svg polyline"]).to_have_count(3)
    reader["#slider"].press("End")
    expect(reader["#replay-scores b"]).to_have_text(totals(host.table))
    reader.press("Previous move")
    expect(reader["#replay-table"]).to_contain_text(re.compile("Ben. is dropped"))
    reader.open_part("Dice").press("Check the dice")
    expect(reader["#findings h3"]).to_have_text("The dice check out")
    expect(reader["#findings"]).to_contain_text("The names are not covered")


def test_a_game_alone_that_was_resigned_is_reviewed(laptop, visitor):
    [ada] = laptop.started("Ada", max_seats=1, rules={"ending": "rounds", "opening": 0})
    ada.move()
    ada.do("resign")
    reader = visitor(laptop).go(f"/t/{ada.code}/review")
    expect(reader["#luck"]).to_contain_text("The dice")
    expect(reader["#part-summary"]).not_to_contain_text("Everyone left")
    reader.open_part("Replay")["#slider"].press("End")
    expect(reader["#replay-table"]).to_contain_text(re.compile("Ada. resigns"))


def test_the_sheet_and_its_file_put_each_resignation_in_the_same_round(laptop, visitor):
    players = laptop.started("Ada", "Ben", "Cleo", "Dev", "Eve")
    order = []
    for _ in range(7):
        newest = max(each.table["version"] for each in players)
        order.append(mover := next(each for each in players if each.reach(newest).is_mover()))
        while mover.is_mover():
            mover.move()
    watcher = visitor(laptop).visit(code := mover.code)
    # One who has played this round, one who is yet to, and the mover before rolling.
    for quitter in (order[0], order[4], order[2]):
        quitter.do("resign")
    expect(watcher["#sheet .resigned"]).to_have_count(3)
    order[1].do("resign")

    rows = csv.DictReader(laptop.get(f"/t/{code}/scores.csv").text.lstrip("\ufeff").splitlines())
    in_the_file = sorted([row["turn"], row["player"], row["outcome"]] for row in rows)
    where = """entries => entries.map(({ className, parentElement: cell }) => [
      cell.parentElement.cells[0].textContent,
      cell.closest("table").rows[0].cells[cell.cellIndex].textContent,
      className,
    ])"""
    for path in (f"/t/{code}", f"/t/{code}/review"):
        entries = watcher.go(path)["#sheet td > *"]
        expect(entries).to_have_count(11)
        assert sorted(entries.evaluate_all(where)) == in_the_file


def test_the_page_asks_again_until_the_analysis_is_ready(laptop, visitor, record):
    reader = visitor(laptop)
    busy = {"status": 202, "headers": {"Retry-After": "0.1"}}
    reader.page.route("**/analysis", lambda route: route.fulfill(**busy))
    reader.go(f"/t/{record['code']}/review#move-99999).")
    expect(reader["#replay-scores b"]).to_have_text(totals(record))
    expect(reader["#analysis-status"]).to_have_text("Working it out…")
    reader.page.unroute_all(behavior="wait")
    expect(reader["#chance-chart > svg"]).to_be_visible()


@pytest.mark.parametrize("others", [["Ben"], ["W" * 24, *"BCDEFG"]], ids=["two", "eight"])
def test_it_opens_with_one_phone_screen_and_the_replays_buttons_stay_on_it(laptop, visitor, others):
    ada = visitor(laptop, PHONE, reduced_motion="reduce")
    code = played_by(ada, laptop, *others, rules=SHORT)
    ada.go(f"/t/{code}/review")
    expect(ada["#habit p"]).to_have_text(re.compile(r"You .*, which cost .*\d+% of a win\."))
    expect(ada["#standings"]).to_contain_text(re.compile(r"Ada\s+you"))
    expect(ada["#try-again"]).to_be_in_viewport(ratio=1)
    # Only the language picker is below.
    assert round(ada[".site-footer"].bounding_box()["y"]) <= 640

    ada[".example"].click()
    expect(ada["#judgement"]).to_contain_text("% of a win")
    for seen in ("#replay-table", "#score-chart"):
        ada[seen].scroll_into_view_if_needed()
        expect(ada[".steppers"]).to_be_in_viewport(ratio=0.99)
    ada.page.go_back()
    expect(ada["#habit"]).to_be_in_viewport(ratio=1)
    if len(others) == 1:
        ada.page.set_viewport_size({"width": 320, "height": 568})
        expect(ada["#try-again"]).to_be_in_viewport(ratio=1)


def test_a_result_is_shared_by_the_share_sheet_or_else_the_clipboard(laptop, visitor, record):
    ranked = sorted(record["seats"], key=lambda seat: seat["place"])
    text = "A game of Farkel. " + " · ".join(f"{s['name']}: {s['score']:,}" for s in ranked)
    url = laptop.url(f"/t/{record['code']}/review")
    reader = visitor(laptop, permissions=["clipboard-read", "clipboard-write"])
    reader.visit(record["code"]).page.evaluate("delete Navigator.prototype.share")
    reader.press("Share")
    expect(reader["#toasts"]).to_contain_text("Copied")
    assert reader.page.evaluate("navigator.clipboard.readText()") == f"{text}\n{url}"

    reader.context.add_init_script("navigator.share = async (data) => { window.shared = data }")
    reader.go(f"/t/{record['code']}/review").page.get_by_role("button", name="Share").press("Enter")
    assert reader.page.evaluate("window.shared") == {"text": text, "url": url}
