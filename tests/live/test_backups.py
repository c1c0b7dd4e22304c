import json
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.support.client import play_out
from tests.support.deployment import run_farkel
from tests.support.site import Site


def carry_on(site, sockets):
    back = []
    for socket in sockets:
        socket.guest.site = site
        back.append(socket.guest.join(socket.code))
        assert back[-1].table["version"] == socket.table["version"]
        assert back[-1].table["turn"]["dice"] == socket.table["turn"]["dice"]
    return back


def move(sockets):
    version = next(socket for socket in sockets if socket.is_mover()).move()
    return [socket.reach(version) for socket in sockets]


@pytest.fixture(scope="module")
def saved(laptop, tmp_path_factory):
    """A backup of a running site, and the sockets of a game that was in progress."""
    players = move(laptop.started("Ada", "Bén 🎲", rules={"target": 2000}))
    path = tmp_path_factory.mktemp("saved") / "farkel.backup"
    run_farkel(laptop.servers[0].folder, "backup", path).check_returncode()
    return path, players


def test_a_game_moves_to_postgresql_and_back_and_is_finished(saved, laptop, tmp_path, postgres):
    path, players = saved
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    # As if from an earlier release, which had yet to make one of the tables.
    with closing(sqlite3.connect(path)) as file:
        file.executescript(
            "DROP TABLE django_admin_log; DELETE FROM django_migrations WHERE app = 'admin'"
        )
    (server := tmp_path / "server").mkdir()
    database = {"DATABASE_URL": postgres.new_database()}
    run_farkel(server, "restore", path, **database).check_returncode()
    with Site(server, **database) as site:
        players = move(carry_on(site, players))
        site.started("Cleo", "Dev")  # new rows get ids that are free
        backup = run_farkel(server, "backup", "-", **database).stdout

    run_farkel(tmp_path, "restore", "-", stdin=backup).check_returncode()
    refused = run_farkel(tmp_path, "restore", path)
    assert (refused.returncode, b"--replace" in refused.stderr) == (1, True)
    with Site(tmp_path) as site:
        assert play_out(carry_on(site, players))["status"] == "finished"
        (record := tmp_path / "record.json").write_text(json.dumps(site.record(players[0].code)))
    run_farkel(tmp_path, "verify", record).check_returncode()
    key = "data/secret_key"
    assert (tmp_path / key).read_text() == (laptop.servers[0].folder / key).read_text()

    run_farkel(tmp_path, "restore", "--replace", path).check_returncode()
    status = site.backstage.sql("SELECT status FROM games_table WHERE code = ?", players[0].code)
    assert status == [("playing",)]


def test_nothing_is_restored_under_a_running_site_or_from_half_a_file(saved, laptop, tmp_path):
    path, _ = saved
    running = run_farkel(laptop.servers[0].folder, "restore", "--replace", path)
    assert (running.returncode, b"Stop it first" in running.stderr) == (1, True)
    half = run_farkel(tmp_path, "restore", "-", stdin=path.read_bytes()[:100_000])
    assert (half.returncode, b"damaged" in half.stderr) == (1, True)


def test_a_mistyped_data_folder_is_refused_and_not_made(tmp_path, postgres):
    # With PostgreSQL, the backup would have held a new key, and so have logged everyone out.
    for settings, lacking in (({}, b"sqlite3"), ({"DATABASE_URL": postgres.url()}, b"secret_key")):
        result = run_farkel(tmp_path, "backup", tmp_path / "farkel.backup", **settings)
        [line] = result.stderr.splitlines()
        assert (result.returncode, b"FARKEL_DATA_DIR" in line, lacking in line) == (1, True, True)
    assert list(tmp_path.iterdir()) == []
