"""The steps under "Upgrading" in docs/hosting.md that test_old_sites.py does not take.

There, `farkel serve` is started on each release's SQLite folder and PostgreSQL database.
"""

import pytest

from tests.releases import files
from tests.releases.comparing import UNSTEADY, differences
from tests.releases.forms import postgres_dump
from tests.support.deployment import compose_config, run_farkel
from tests.support.waiting import until


def test_new_code_refuses_to_back_up_an_old_database_and_compose_migrates_it(request, tmp_path):
    url = postgres_dump(files.FIRST, tmp_path, request.getfixturevalue)["DATABASE_URL"]
    refused = run_farkel(tmp_path, "backup", "-", DATABASE_URL=url)
    assert b"belongs to another release" in refused.stderr
    assert (refused.returncode, refused.stdout) == (1, b"")

    _, *migrate = compose_config()["services"]["migrate"]["command"]
    run_farkel(tmp_path, *migrate, DATABASE_URL=url).check_returncode()
    run_farkel(tmp_path, *migrate, "--check", DATABASE_URL=url).check_returncode()


@pytest.mark.parametrize(
    "old",
    [pytest.param((release, "backup_into_postgres"), id=release.name) for release in files.LATER],
    indirect=True,
)
def test_a_later_releases_backup_restores_whole(old):
    answers = old.answers
    assert differences(answers["tables"], old.on_opening, but=UNSTEADY) == {}
    assert differences(answers["downloads"]["Bea"], old.download("Bea")) == {}
    assert old.phone.next()["url"] == f"/t/{old.codes['days']}"
    assert old.site.get("/api/push").json()["key"] == answers["push_key"]
    until(lambda: old.advice(answers["self_solved_rules"])["exact"], "the solved table")
