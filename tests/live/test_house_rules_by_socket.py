"""The later house rules as a program meets them."""

import pytest

from games.engine import FairDice
from games.engine.records.audit import audit
from games.engine.records.first_release import FIRST_FIELDS
from games.engine.records.reading import read_record
from tests.engine.records import LATER_RULES
from tests.support.client import play_out
from tests.support.outside_bot import play_against
from tests.support.site import ROOT, Site

PIGGYBACK = {"piggyback": True, "opening": 0}


def audited(site, code):
    record = read_record(site.get(f"/api/tables/{code}/record").content)
    audit(record)
    return record


@pytest.mark.parametrize("rules", LATER_RULES.values(), ids=LATER_RULES)
def test_the_first_releases_bot_finishes_a_game(laptop, rules):
    table = play_against(ROOT / "tests/releases/0.1.0/bot.py", laptop, rules)
    assert (table["status"], audited(laptop, table["code"]).format) == ("finished", 2)


def test_a_game_that_the_first_release_could_have_played_is_recorded_as_it_would_have(laptop):
    unused = {"rounds": 3, "low_straight": 1000}
    table = play_out(laptop.started("Ada", "Ben", rules={"target": 1000} | unused))
    record = audited(laptop, table["code"])
    assert (record.format, list(record.rules)) == (1, list(FIRST_FIELDS))


def with_an_offer(site):
    """The banker, and the player who has the offer."""
    banker, taker = site.started("Ada", "Ben", rules=PIGGYBACK)
    while banker.is_mover():
        banker.move()
    assert taker.reach(banker.table["version"]).table["turn"]["offer"]
    return banker, taker


def taking(socket, keep=()):
    return {"version": socket.table["version"], "keep": keep, "piggyback": True}


def test_no_offer_is_checked_after_whose_turn_it_is(laptop):
    mover, other = laptop.started("Ada", "Ben", rules=PIGGYBACK)
    assert other.refusal("roll", **taking(other)) == "not_your_turn"
    assert mover.refusal("roll", **taking(mover)) == "no_offer"

    banker, taker = with_an_offer(laptop)
    assert banker.refusal("roll", **taking(banker)) == "not_your_turn"
    taker.move()
    turn = taker.table["turn"]
    assert (len(turn["dice"]), turn["offer"], turn["carried"], turn["points"]) == (6, None, 0, 0)
    assert taker.refusal("roll", **taking(taker, turn["keeps"][0]["dice"])) == "no_offer"


def test_an_offer_outlives_a_restart_both_standing_and_taken_and_is_roll_0(tmp_path):
    def after_a_restart(socket):
        site.servers[0].kill()
        site.servers[0].start()
        return socket.guest.join(socket.code)

    with Site(tmp_path) as site:
        banker, taker = with_an_offer(site)
        offer, seat = taker.table["turn"]["offer"], taker.table["turn"]["seat"]
        assert offer["points"] == banker.events[-1]["points"]
        taker = after_a_restart(taker)
        assert taker.table["turn"]["offer"] == offer

        take = {"id": "once", **taking(taker)}
        version = taker.do("roll", **take)
        taken, rolled = taker.events[-2:]
        assert (taken["type"], taken["points"]) == ("piggyback", offer["points"])
        taker = after_a_restart(taker)
        assert taker.do("roll", **take) == version
        turn = taker.table["turn"]
        assert (turn["carried"], turn["points"]) == (offer["points"], offer["points"])
        assert (turn["offer"], turn["tray"], turn["dice"]) == (None, [], rolled["dice"])

        taker.do("resign")
        record = audited(site, taker.code)
        fair = FairDice(bytes.fromhex(record.secret), record.seeds)
        assert list(fair.roll(seat, 0, 0, offer["dice"])) == rolled["dice"]


def test_a_snapshot_says_what_an_exact_target_and_forced_hot_dice_allow(laptop):
    mover, _ = laptop.started("Ada", "Ben", rules={"ending": "exact", "must_roll_hot_dice": True})
    version = laptop.backstage.stage(mover.code, dice="15", tray=["2222"], scores=[9500, 9500])
    turn = mover.reach(version).table["turn"]
    assert (turn["ceiling"], [keep["dice"] for keep in turn["overshoots"]]) == (500, [[1, 5]])
    assert [(keep["dice"], keep["risk"]) for keep in turn["keeps"]] == [([1], 1), ([5], 0.8333)]
    assert mover.refusal("bank", version=version, keep=[1, 5]) == "illegal_keep"

    version = laptop.backstage.stage(mover.code, dice="15", tray=["2222"], scores=[500, 500])
    options = [(k["must_roll"], k["can_bank"]) for k in mover.reach(version).table["turn"]["keeps"]]
    assert options == [(True, False), (False, True), (False, True)]
    assert mover.refusal("bank", version=version, keep=[1, 5]) == "cannot_bank"
