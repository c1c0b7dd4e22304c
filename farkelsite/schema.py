"""Bringing the database up to date when a server starts."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection

from farkelsite import data_dir

_MIGRATION_LOCK = int.from_bytes(b"farkel")


def prepare_to_serve() -> None:
    if not data_dir.claim(settings.DATA_DIR, alone=not settings.REDIS_URL):
        raise ImproperlyConfigured(
            f"Another Farkel process is using {settings.DATA_DIR}. Without Redis, its players and "
            "this one's would not hear each other. Stop it, set REDIS_URL for both, or give this "
            "one a site of its own with FARKEL_DATA_DIR."
        )
    try:
        migrate()
    except OperationalError as problem:
        raise ImproperlyConfigured(cannot_open(problem)) from None


def cannot_open(problem: OperationalError) -> str:
    return f"The database can't be opened: {str(problem).splitlines()[0]}"


def migrate() -> None:
    if connection.vendor != "postgresql":
        call_command("migrate", verbosity=0)
    else:
        # Processes that start together take turns.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            try:
                call_command("migrate", verbosity=0)
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
    connection.close()
