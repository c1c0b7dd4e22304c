"""Bringing the database up to date when a server starts."""

from django.core.management import call_command
from django.db import connection

_MIGRATION_LOCK = int.from_bytes(b"farkel")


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
