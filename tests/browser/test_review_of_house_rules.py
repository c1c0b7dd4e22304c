"""The solver's part of the review, where house rules change what it says."""

import re

from playwright.sync_api import expect

from tests.support.client import play_out
from tests.support.visitor import PHONE


def test_a_game_alone_is_reviewed_in_points(laptop, visitor):
    rules = {"ending": "rounds", "opening": 0}
    table = play_out(laptop.started("Ada", rules=rules, max_seats=1))
    reader = visitor(laptop, PHONE).go(f"/t/{table['code']}/review")
    score = f"{table['seats'][0]['score']:,}"
    expect(reader["h1"]).to_have_text(f"Ada scored {score}")
    expect(reader[".statistics dt"]).to_have_text(["Expected", "Luck", "Errors", "Score"])
    expect(reader[".statistics dd"].first).to_have_text("5,433")
    expect(reader[".statistics dd"].last).to_have_text(score)
    expect(reader["#replay-scores small"]).to_have_text("on course for 5,433")
    expect(reader["#chances-title"]).to_contain_text("Expected score")
    expect(reader["#habit"]).to_contain_text(re.compile(r"which cost [\d,]+ points"))
    for part in ("Summary", "Replay", "Errors"):
        of_winning = re.compile("win chance|of a win", re.IGNORECASE)
        expect(reader.open_part(part)["main"]).not_to_contain_text(of_winning, use_inner_text=True)


def test_an_offer_taken_is_one_move_and_is_judged(laptop, visitor):
    players = laptop.started("Ada", "Ben", rules={"piggyback": True, "opening": 0})
    lead = players[0]

    def mover():
        return next(each for each in players if each.reach(lead.table["version"]).is_mover())

    while not lead.table["turn"]["offer"]:
        lead.reach(mover().move())
    points = lead.table["turn"]["offer"]["points"]
    lead.reach(mover().do("roll", version=lead.table["version"], keep=[], piggyback=True))
    lead.do("resign")

    reader = visitor(laptop).go(f"/t/{lead.code}/review").open_part("Replay")
    expect(reader[".verdict"]).to_have_count(2)
    reader["#slider"].press("End")
    reader["#slider"].press("ArrowLeft")
    expect(reader["#replay-table"]).to_contain_text(f"takes {points:,} and rolls")
    expect(reader["#judgement"]).not_to_be_empty()
