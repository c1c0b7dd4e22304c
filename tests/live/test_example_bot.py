import pytest

from tests.support.outside_bot import play_against, running_bot
from tests.support.site import ROOT
from tests.support.waiting import PATIENCE, until


@pytest.mark.parametrize(
    "rules", [{"target": 2500}, {"ending": "rounds", "rounds": 4, "piggyback": True, "opening": 0}]
)
def test_the_example_bot_plays_a_game_from_an_invite_link(laptop, rules):
    assert play_against(ROOT / "examples/bot.py", laptop, rules)["status"] == "finished"


def test_two_example_bots_play_a_tournament_from_its_link(laptop):
    olga, rules = laptop.guest("Olga"), {"ending": "rounds", "rounds": 2}
    code = olga.tournament("", name="Bots", rounds=2, rules=rules)["code"]
    script, link = ROOT / "examples/bot.py", laptop.url(f"/tournaments/{code}")
    with running_bot(script, link, "Robin") as robin, running_bot(script, link, "Wren"):
        until(lambda: "round" in olga.tournament(f"/{code}/start"), "both to have joined")
        printed, _ = robin.communicate(timeout=2 * PATIENCE)
    final = laptop.get(f"/api/tournaments/{code}").json()
    assert (final["round"], sum(row["points"] for row in final["standings"])) == (2, 2)
    assert printed.splitlines()[4:] == [f"{r['place']}. {r['name']}" for r in final["standings"]]
