"""From one round to the next, and to the final standings."""

from collections import Counter
from datetime import timedelta
from fractions import Fraction

import pytest

from games.models import Entrant, Placing, Table, Tournament
from games.tournaments import progress
from tests.support.direct import tables
from tests.tournaments.playing import Event, play

pytestmark = pytest.mark.usefixtures("real_pace")


def test_thirteen_play_three_rounds_and_are_ranked_as_the_rules_say(clock):
    event, games = Event(13), []
    event.do("start")
    for number in (1, 2, 3):
        assert (event.now["round"], event.now["status"]) == (number, "playing")
        games += [play(table).snapshot["seats"] for table in event.tables]
        assert sorted(map(len, games[-4:])) == [3, 3, 3, 4]
        clock.run_for(29.9)
        assert event.now["round"] == number
        clock.run_for(0.4)

    points, opponents, scores = Counter(), Counter(), Counter()
    for seats in games:
        for seat in seats:
            points[seat["player"]] += Fraction(len(seats) - seat["place"], len(seats) - 1)
            scores[seat["player"]] += seat["score"]
    for seats in games:
        for seat in seats:
            opponents[seat["player"]] += sum(points[s["player"]] for s in seats if s is not seat)
    merits = {player: (points[player], opponents[player], scores[player]) for player in scores}
    final = event.now
    assert (final["status"], final["round"], len(final["standings"])) == ("finished", 3, 13)
    for row in final["standings"]:
        mine = merits[row["player"]]
        assert row["points"] == pytest.approx(mine[0])
        assert row["place"] == 1 + sum(theirs > mine for theirs in merits.values())
        assert row["place"] == Entrant.objects.get(pk=row["id"]).place
    assert [row["place"] for row in final["standings"]] == sorted(
        r["place"] for r in final["standings"]
    )
    assert event.refusal("join") == "wrong_status"


def test_with_one_player_left_it_finishes():
    event = Event(2)
    event.do("start")
    event.play_round()
    event.do("leave", event.players[0])
    assert (event.now["status"], event.now["round"]) == ("finished", 1)


def test_an_outage_does_not_use_up_the_break(clock):
    event = Event(2)
    event.do("start")
    event.play_round()
    clock.be_down_for(600)
    assert (event.now["round"], event.now["seconds_left"]) == (1, 29)
    clock.run_for(29)
    assert event.now["round"] == 2


@pytest.mark.parametrize("there", [1, 2])
def test_it_starts_at_its_time_or_as_soon_after_as_there_are_two(clock, there):
    event = Event(there, starts_at=(clock.time + timedelta(hours=1)).isoformat())
    clock.pass_by(3599)
    assert (event.now["round"], event.now["seconds_left"]) == (0, 1)
    clock.pass_by(1)
    assert event.now["round"] == there - 1
    event.do("join")
    assert event.now["round"] == 1


def test_a_step_that_is_repeated_or_cut_short_makes_each_round_once(clock, monkeypatch):
    event = Event(8)
    event.do("start")
    event.play_round()
    clock.pass_by(30)
    with monkeypatch.context() as patch:
        patch.setattr(Placing.objects, "bulk_create", lambda rows: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            progress.advance(tables(), event.code)
    assert (Tournament.objects.get().round, Table.objects.count()) == (1, 2)
    for _ in range(3):
        progress.advance(tables(), event.code)
    assert (event.now["round"], Table.objects.count()) == (2, 4)
