"""The forms in which a host may bring a release's data to today's code."""

from datetime import UTC, datetime

import psycopg

from tests.releases import files
from tests.support.deployment import run_farkel


def sqlite_folder(release, folder, _):
    files.unpack(release / "sqlite/data", folder / "data")
    return {}


def postgres_dump(release, folder, fixture):
    files.unpack(release / "postgres/data", folder / "data")
    url = fixture("postgres").new_database()
    with psycopg.connect(url) as connection:
        connection.execute(files.read(release / "postgres/dump.sql"))
    return {"processes": 2, "DATABASE_URL": url, "REDIS_URL": fixture("own_redis").url}


def backup_into_sqlite(release, folder, _):
    return _restore(release, folder)


def backup_into_postgres(release, folder, fixture):
    return _restore(release, folder, DATABASE_URL=fixture("postgres").new_database())


def _restore(release, folder, **settings):
    answers = files.answers(release, "sqlite")
    backup = files.read(release / "farkel.backup")
    restored = run_farkel(folder, "restore", "-", stdin=backup, **settings, **back_then(answers))
    assert restored.returncode == 0, restored.stderr.decode()
    return settings


# How to lay out each form for a server, and which of the release's two sites it holds.
FORMS = {
    "sqlite_folder": (sqlite_folder, "sqlite"),
    "postgres_dump": (postgres_dump, "postgres"),
    "backup_into_sqlite": (backup_into_sqlite, "sqlite"),
    "backup_into_postgres": (backup_into_postgres, "sqlite"),
}


def back_then(answers):
    """The settings that turn a site's clocks back. Ada's last game ended as the server stopped."""
    stopped_at = datetime.fromisoformat(answers["downloads"]["Ada"]["results"][-1]["ended_at"])
    return {
        "DJANGO_SETTINGS_MODULE": "tests.releases.back_then_settings",
        "RELEASE_AGE_SECONDS": str((datetime.now(UTC) - stopped_at).total_seconds()),
    }
