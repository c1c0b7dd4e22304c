"""Deadlines, jobs and downtime, on real processes that are killed and frozen."""

import subprocess
from contextlib import ExitStack, contextmanager

import msgpack
import psycopg
import pytest
from redis import Redis as RedisClient

from tests.support.deployment import run_farkel
from tests.support.services import Postgres, Redis, frozen
from tests.support.site import FARKEL, Site
from tests.support.waiting import PATIENCE, until


@pytest.fixture
def pair(tmp_path, postgres):
    with (
        Redis() as redis,
        Site(tmp_path, 2, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url) as site,
    ):
        yield site


def against_a_bot(site, via=0):
    ada = site.guest("Ada", via)
    site.backstage.fix_dice(code := ada.open_table()["code"])
    ada = ada.join(code)
    ada.do("add_bot", level="steady")
    ada.do("start")
    return ada


def play_a_round(player):
    """Until the bot has had a turn."""
    seen = len(player.events)
    while not any(event.get("by") == "bot" for event in player.events[seen:]):
        player.move() if player.is_mover() else player.read()


def results_at(site, code):
    return site.backstage.sql("SELECT place FROM games_result WHERE table_id = ?", code)


@contextmanager
def locked(site, table):
    with psycopg.connect(site.backstage.database) as connection:
        connection.execute(f"LOCK TABLE {table} IN EXCLUSIVE MODE")
        yield


def wait_for_someone_at(site, table):
    waiting = f"SELECT 1 FROM pg_locks WHERE NOT granted AND relation = '{table}'::regclass"
    until(lambda: site.backstage.sql(waiting), f"a write to {table}")


def ask_for_the_results_again(site, code):
    sql = site.backstage.sql
    sql("DELETE FROM games_result WHERE table_id = ?", code)
    sql(
        "INSERT INTO games_job (name, arguments, lane, run_at, tries, problem) "
        "VALUES ('record_results', ?, 'prompt', now(), 0, '')",
        f'{{"code": "{code}"}}',
    )


@contextmanager
def running_worker(site):
    worker = subprocess.Popen([*FARKEL, "worker"], env=site.servers[0].env, stdout=subprocess.PIPE)
    try:
        yield
        worker.terminate()
        said, _ = worker.communicate(timeout=30)
    finally:
        worker.kill()
    assert (worker.returncode, b"running deadlines and jobs" in said) == (0, True)


def test_a_job_that_is_written_just_before_a_kill_runs_after_the_restart(tmp_path, postgres):
    with Site(tmp_path, DATABASE_URL=postgres.new_database()) as site:
        winner, loser = site.started("Ada", "Ben")
        with locked(site, "games_result"):
            loser.do("resign")
            wait_for_someone_at(site, "games_result")
            site.servers[0].kill()
        assert results_at(site, winner.code) == []
        site.servers[0].start()
        assert sorted(until(lambda: results_at(site, winner.code))) == [(1,), (2,)]


def test_a_process_frozen_in_a_transaction_holds_up_one_table_and_not_for_long(pair):
    held, other = against_a_bot(pair, via=0), against_a_bot(pair, via=1)
    held.until(lambda _: held.is_mover())
    other.until(lambda _: other.is_mover())
    elsewhere = held.guest.join(held.code, via=1)
    # Not just any write: a process that came late to a bot's move may be waiting there too.
    in_transaction = (
        "SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE NOT granted "
        "AND relation = 'games_change'::regclass AND backend_xid IS NOT NULL"
    )
    stuck = "SELECT 1 FROM pg_stat_activity WHERE state LIKE 'idle in t%%'"
    pair.expects_tracebacks = True
    with ExitStack() as thaw:
        with locked(pair, "games_change"):
            held.send("pause")
            until(lambda: pair.backstage.sql(in_transaction), "the pause’s write")
            thaw.enter_context(frozen(pair.servers[0].process))
        until(lambda: pair.backstage.sql(stuck), "the frozen process's write to finish")
        other.move()
        assert pair.backstage.sql(stuck), "the move did not wait for it"
        play_a_round(other)
        move = {"id": "again", "version": elsewhere.table["version"], "keep": []}
        until(lambda: elsewhere.ask("roll", **move)["type"] == "ack", "the held table")
        play_a_round(elsewhere.reach(move["version"] + 1))


def test_a_bot_plays_on_after_the_process_that_was_to_move_it_has_died(tmp_path, postgres, redis):
    settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "FARKEL_PACE": "1"}
    with Site(tmp_path, 2, **settings) as site:
        ada = against_a_bot(site, via=0)
        watcher = site.watch(ada.code, via=1)
        while ada.is_mover():
            ada.move()
        site.servers[0].kill()
        saved = site.backstage.sql("SELECT event_count FROM games_table")[0][0]
        watcher.until(lambda table: table["event_count"] > saved)
        assert watcher.events[-1]["by"] == "bot"


def test_a_move_goes_through_redis_only_while_another_process_follows_its_table(pair):
    # No bot, since the other process makes any move of one that is half a second late.
    [ada] = pair.seated("Ada")
    ada.do("add_local", name="Ben")
    ada.do("start")
    with RedisClient.from_url(pair.servers[0].env["REDIS_URL"]) as client:
        # By a pattern, which does not count as following.
        (eavesdropper := client.pubsub(ignore_subscribe_messages=True)).psubscribe(f"*{ada.code}")
        eavesdropper.get_message(timeout=PATIENCE)
        for _ in range(8):
            alone_until = ada.move()
        watcher = pair.watch(ada.code, via=1)
        until(lambda: client.pubsub_numsub(*client.pubsub_channels(f"*{ada.code}"))[0][1] == 2)
        watcher.reach(ada.move())
        first = eavesdropper.get_message(timeout=PATIENCE)
        assert msgpack.unpackb(first["data"])["update"]["version"] >= alone_until


def test_a_worker_runs_deadlines_and_jobs_but_no_clock_while_nobody_serves(pair):
    bots, ended = against_a_bot(pair), pair.started("Cleo", "Dev")[0]
    bots.until(lambda _: bots.is_mover())
    ended.do("resign")
    until(lambda: results_at(pair, ended.code))
    timed = pair.started("Ada", "Ben", decision_seconds=10)[0]
    for server in pair.servers:
        server.kill()
    sql = pair.backstage.sql
    pair.backstage.lengthen_outage(600)
    ask_for_the_results_again(pair, ended.code)
    # As if the bot's turn had come just before the end.
    pair.backstage.stage(bots.code, seat=1)
    due = "UPDATE games_table SET deadline = waiting_since, deadline_lane = 'bot' WHERE code = ?"
    sql(due, bots.code)

    def events_at(table):
        return sql("SELECT event_count FROM games_table WHERE code = ?", table.code)[0][0]

    with running_worker(pair):
        until(lambda: results_at(pair, ended.code), "the job")
        until(lambda: events_at(bots) > bots.table["event_count"], "the bot")
        assert events_at(timed) == 1


def test_a_worker_stops_though_its_job_is_stuck(pair):
    ended = pair.started("Ada", "Ben")[0]
    ended.do("resign")
    until(lambda: results_at(pair, ended.code))
    for server in pair.servers:
        server.kill()
    ask_for_the_results_again(pair, ended.code)
    with locked(pair, "games_result"), running_worker(pair):
        wait_for_someone_at(pair, "games_result")


def test_a_worker_says_what_it_needs(tmp_path):
    result = run_farkel(tmp_path, "worker")
    assert (result.returncode, b"DATABASE_URL" in result.stderr) == (1, True)


def test_restarting_one_process_of_two_gives_nothing_back(pair):
    [(began,)] = pair.backstage.sql("SELECT clock_timestamp()")
    before = pair.backstage.downtime()
    pair.servers[0].kill()
    passed = "SELECT 1 FROM games_uptime WHERE alive_at > ?::timestamptz + interval '4 s'"
    until(lambda: pair.backstage.sql(passed, began), "the other to go on")
    pair.servers[0].start()
    assert pair.backstage.downtime() - before < 4


def test_a_page_that_stays_open_while_postgresql_is_down_has_its_clock_put_right(tmp_path):
    with Postgres() as postgres, Site(tmp_path, DATABASE_URL=postgres.url()) as site:
        site.expects_tracebacks = True
        mover, _ = site.started("Ada", "Ben", decision_seconds=300)
        postgres.crash()
        until(lambda: site.get("/healthz").status_code == 503)
        # A pong comes after three seconds of silence, which is longer than a gap may be.
        mover.send("ping", repeat=True)
        for _ in range(3):
            mover.next("pong")
        postgres.start()
        corrected = mover.next("clocks")["table"]
        [(waited,)] = site.backstage.sql(
            "SELECT extract(epoch FROM now() - waiting_since) FROM games_table"
        )
        assert corrected["version"] == mover.table["version"]
        assert 300 >= corrected["turn"]["seconds_left"] > 300 - waited + 4
        mover.move()
