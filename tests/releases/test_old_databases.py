import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.accounts import Member
from tests.support.client import Guest, play_out
from tests.support.site import FARKEL, Site, environment

DUMPS = sorted(Path(__file__).parent.glob("*.sql"))


def restore(dump, site):
    site.backstage.database.parent.mkdir()
    with closing(sqlite3.connect(site.backstage.database)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    # As if the upgrade came today: a game that has waited a month is closed.
    statement = "UPDATE games_table SET waiting_since = ?, deadline = NULL WHERE status = 'playing'"
    site.backstage.sql(statement, site.backstage.moment(0))


def verify(site, table, folder):
    (file := folder / "record.json").write_text(json.dumps(record := site.record(table["code"])))
    command = [*FARKEL, "verify", file, "--commitment", table["commitment"]]
    result = subprocess.run(command, env=environment(folder), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return record


def test_there_is_a_database_to_try():
    assert DUMPS


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_a_releases_database_migrates_and_its_games_verify_and_go_on(dump, tmp_path):
    facts = json.loads(dump.with_suffix(".json").read_text())
    finished, playing = facts["finished"], facts["playing"]
    restore(dump, site := Site(tmp_path))
    with site:
        assert verify(site, finished, tmp_path)["winner"] == finished["winner"]
        assert site.get(f"/t/{finished['code']}/review").status_code == 200
        name = facts["people"][0]["name"]
        login = Member(site).post("/accounts/login", username=name, password=facts["password"])
        assert login.status_code == 302

        sockets = [Guest(site, 0, **person).join(playing["code"]) for person in facts["people"]]
        mover = sockets[facts["turn"]["seat"]]
        assert facts["turn"].items() <= mover.table["turn"].items()
        assert mover.next("chat_history")["messages"][0]["text"] == "Viel Glück 🎲"
        # A move that is resent across the upgrade is still known by its id.
        assert mover.do("roll", **facts["last_move"]) == playing["version"]

        assert play_out(sockets)["status"] == "finished"
        assert verify(site, playing, tmp_path)["winner"] == sockets[0].table["winner"]
