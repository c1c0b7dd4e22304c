"""A new kind of table, and a subscriber to it, need no change elsewhere."""

import pytest

from games.engine import Rules
from games.models import Job, JobLane, Result
from games.players.sweep import sweep
from games.tables.edits import playing
from games.tables.kinds.base import KINDS, Due
from games.tables.kinds.live import Live
from games.tables.subscriptions import Happening, subscribe
from tests.support.direct import Direct

DAY = 24 * 3600


class Straights:
    def roll(self, seat, turn, roll, count):
        return (1, 2, 3, 4, 5, 6)


@pytest.fixture
def solo(clock, abc):
    class Solo(Live):
        name = "solo"
        has_host = has_results = False

        def dice(self, state):
            return Straights()

        def due_while_waiting(self, state, now):
            yield Due(state.table.waiting_since, playing.start)

    rules = Rules(ending="rounds", rounds=3)
    setup = {"max_seats": 1, "decision_seconds": 14 * DAY, "rules": rules}
    yield Direct.seated(abc[0], kind="solo", **setup)
    del KINDS["solo"]


def test_a_table_of_one_with_its_own_dice_and_a_clock_of_days(clock, solo, heard):
    clock.run_for(13 * DAY)
    assert (solo.snapshot["kind"], solo.snapshot["host"]) == ("solo", None)
    assert solo.turn["seconds_left"] == DAY
    assert solo.play_out().snapshot["seats"][0]["score"] == 3000
    assert heard == ["STARTED", *["TURN_PASSED"] * 3, "ENDED"]
    assert not Result.objects.exists()


def test_resigning_a_table_of_one_abandons_it(clock, solo, abc):
    clock.run_for(1)
    solo.do(abc[0], "resign")
    assert (solo.snapshot["status"], solo.snapshot["winner"]) == ("abandoned", None)


def test_a_subscriber_to_a_move_commits_with_it_or_not_at_all(clock, solo, heard):
    clock.run_for(1)
    solo.move()

    @subscribe(Happening.TURN_PASSED, when=lambda state: state.table.code == solo.code)
    def write_a_job(draft):
        sweep.enqueue()
        assert heard.count("TURN_PASSED") > 2, "it fails the first time"

    with pytest.raises(AssertionError, match="first time"):
        solo.move()
    assert (solo.snapshot["seats"][0]["score"], Job.objects.count()) == (0, 0)
    solo.move()
    assert (solo.snapshot["seats"][0]["score"], Job.objects.get().lane) == (1000, JobLane.HEAVY)
