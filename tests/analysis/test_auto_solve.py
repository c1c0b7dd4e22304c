"""Which games ask for a solve, and what is kept. `tests/live` has the real processes."""

from dataclasses import replace
from functools import cache

import pytest

from games.analysis import auto_solve, live_advice, reviews
from games.analysis.solver_process import solve_in_child
from games.engine import CLASSIC, Rules
from games.models import Job, JobLane, Solution, Table
from games.players.sweep import sweep
from games.runtime.site_advisor import SOLVED_DIR, copy_solutions, solutions
from games.strategy.solving import store
from games.strategy.solving.solver import Unsolvable, solve
from games.tables.commands.before_play import Start
from games.tables.commands.rematch import Rematch
from games.tables.draft import Sender
from tests.support.direct import Direct, new_process, now, run_jobs, tables

HOUSE = Rules(target=1000, straight=1050)
HERE = "192.0.2.1"


def house(number):
    return replace(HOUSE, straight=1100 + 50 * number)


@cache
def encoded():
    return store.encode(solve(HOUSE))


@pytest.fixture(autouse=True)
def solved(clock, settings, monkeypatch):
    """The rules that a child would have been started for."""
    settings.AUTO_SOLVE, asked = True, []
    monkeypatch.setattr(
        auto_solve, "solve_in_child", lambda rules: asked.append(rules) or encoded()
    )
    yield asked
    solutions.clear()


@pytest.fixture
def play(abc):
    def play(rules=HOUSE, address=HERE, players=2, **setup):
        table = Direct.seated(*abc[:players], rules=rules, **setup)
        send(table, Start(type="start", id="start"), abc[0], address)
        return table

    return play


def send(table, command, player, address):
    tables().change_and_wait(table.code, command, Sender(player, address=address))


def queued():
    return Job.objects.filter(lane=JobLane.SOLVE).count()


def run_solves():
    run_jobs(JobLane.SOLVE)
    copy_solutions()


def test_an_open_table_becomes_exact_and_no_decision_makes_a_query(
    play, solved, django_assert_num_queries
):
    state, _ = play().state, play()
    assert (queued(), live_advice.chances("", state)["exact"]) == (1, False)
    run_solves()
    with django_assert_num_queries(0):
        assert live_advice.chances("", state)["exact"]
    play()
    assert (queued(), solved) == (0, [HOUSE])


@pytest.mark.parametrize(
    "game",
    [
        {"players": 3},
        {"kind": "pad"},
        {"rules": CLASSIC},
        {"rules": replace(HOUSE, target=10_050)},
        {"rules": replace(HOUSE, farkel_penalty=500)},
        {"rules": replace(HOUSE, piggyback=True)},
        {"rules": replace(HOUSE, ending="exact")},
    ],
    ids=["three", "pad", "shipped", "long", "penalty", "piggyback", "exact"],
)
def test_other_games_write_no_job(play, game):
    play(**game)
    assert (queued(), Solution.objects.count()) == (0, 0)


def test_the_highest_target_is_solved(play):
    play(replace(HOUSE, target=10_000))
    assert queued() == 1


def test_switching_off_drops_what_waits_and_keeps_what_is_solved(play, settings, solved):
    state = play().state
    run_solves()
    play(house(1))
    settings.AUTO_SOLVE = False
    play(house(2))
    assert queued() == 1
    run_solves()
    assert (solved, Solution.objects.count()) == ([HOUSE], 1)
    assert live_advice.chances("", state)["exact"]


def test_a_failure_is_remembered_for_a_week(play, clock, monkeypatch):
    def fail(rules):
        raise Unsolvable

    monkeypatch.setattr(auto_solve, "solve_in_child", fail)
    play()
    run_solves()
    for seconds, jobs in ((auto_solve.FAILURE_LIFE.total_seconds(), 0), (1, 1)):
        clock.pass_by(seconds)
        sweep.run(tables())
        play()
        assert queued() == jobs


def test_the_child_gives_the_solvers_table_or_its_reason():
    assert solve_in_child(HOUSE) == encoded()
    with pytest.raises(Unsolvable, match="farkel penalty"):
        solve_in_child(replace(HOUSE, farkel_penalty=500))


@pytest.mark.parametrize(
    ("address", "neighbour", "stranger"),
    [(HERE, HERE, "192.0.2.2"), ("2001:db8::/64", "2001:db8:0:1::/64", "2001:db8:1::/64")],
)
def test_an_address_gets_so_many_solves_an_hour(play, clock, address, neighbour, stranger):
    for number in range(auto_solve.MOST_FOR_AN_ADDRESS):
        play(house(number), address)
    run_solves()
    play(HOUSE, neighbour)
    assert queued() == 0
    play(house(20), stranger)
    clock.pass_by(auto_solve.WINDOW.total_seconds())
    play(HOUSE, address)
    assert queued() == 2


def test_starts_that_could_not_count_each_other_are_counted_before_solving(play, settings, solved):
    settings.RATE_LIMITS = False
    for number in range(auto_solve.MOST_FOR_AN_ADDRESS + 2):
        play(house(number))
    settings.RATE_LIMITS = True
    run_solves()
    assert len(solved) == Solution.objects.count() == auto_solve.MOST_FOR_AN_ADDRESS


@pytest.mark.parametrize(("opened_from", "jobs"), [(HERE, 1), ("192.0.2.2", 2)])
def test_a_rematch_that_starts_itself_is_charged_to_whoever_opened_it(
    play, abc, clock, monkeypatch, opened_from, jobs
):
    monkeypatch.setattr(auto_solve, "MOST_FOR_AN_ADDRESS", 1)
    play(house(1))
    old = play()
    old.do(abc[0], "end")
    send(old, Rematch(type="rematch", id="again"), abc[0], opened_from)
    old.do(abc[1], "rematch")
    clock.run_for(3)
    assert (Direct(old.snapshot["rematch"]).snapshot["status"], queued()) == ("playing", jobs)
    assert not Table.objects.exclude(opened_from=None)


def test_starts_from_no_known_address_share_one_limit(play):
    for number in range(auto_solve.MOST_FOR_AN_ADDRESS + 1):
        play(house(number), address=None)
    assert queued() == auto_solve.MOST_FOR_AN_ADDRESS


def test_with_rate_limits_off_the_queue_is_still_bounded(play, settings):
    settings.RATE_LIMITS = False
    for number in range(auto_solve.MOST_QUEUED + 1):
        play(house(number))
    assert queued() == Solution.objects.count() == auto_solve.MOST_QUEUED


def test_no_address_is_stored_and_its_hash_goes_once_it_has_stopped_counting(play, clock):
    play()
    assert HERE not in str([*Job.objects.values(), *Solution.objects.values()])
    run_solves()
    clock.pass_by(auto_solve.WINDOW.total_seconds() + 1)
    sweep.run(tables())
    assert Solution.objects.get().asked_by is None


def test_no_process_begins_a_solve_while_another_has_one(play, process, clock, solved):
    play(house(1))
    play(house(2))
    lane = process.jobs[JobLane.SOLVE]
    [begun], _ = lane._claim(now().wall, 1)
    # As if this one's transaction had been the slower to commit.
    Job.objects.exclude(pk=begun.pk).update(id=begun.pk - 1)
    new_process()
    assert not run_jobs(JobLane.SOLVE)
    clock.pass_by(lane.lease.total_seconds())
    run_solves()
    assert solved == [house(1), house(2)]


def test_the_table_least_lately_played_goes_first_and_never_the_operators(play, clock, monkeypatch):
    monkeypatch.setattr(auto_solve, "MOST_KEPT", 2)
    SOLVED_DIR.mkdir(exist_ok=True)
    (operators := SOLVED_DIR / store.file_name(house(30))).write_bytes(encoded())
    for number in (30, 1, 2, 1, 3):
        clock.pass_by(1)
        play(house(number))
        run_solves()
    kept = {store.file_name(house(number)) for number in (1, 3)}
    assert set(Solution.objects.values_list("name", flat=True)) == set(solutions) == kept
    operators.unlink()


def test_a_review_is_redone_once_solved_and_stays_exact_after_an_eviction(play):
    state = play().play_out().state
    assert not reviews.work_out(state).codes["exact"]
    # The job's process has yet to notice the table.
    run_jobs(JobLane.SOLVE)
    assert reviews.work_out(state).codes["exact"]
    Solution.objects.all().delete()
    assert reviews.stored(state).codes["exact"]
    assert reviews.work_out(state).codes["exact"]


def test_a_damaged_table_is_ignored(play):
    state = play().state
    Solution.objects.update(chances=encoded()[:200])
    copy_solutions()
    assert not live_advice.chances("", state)["exact"]
