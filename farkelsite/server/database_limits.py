"""Database connections on which every wait has an end, for processes that serve or work.

A connection can go silent for good, after a fail-over or behind a firewall. TCP keepalives don't
find that when a relay still answers them, so the limit is on each call.
"""

import time
from types import SimpleNamespace
from typing import Any, ClassVar, Self

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections

_CONNECT_SECONDS = 2
# After a try to connect has timed out, others fail at once, so that none queues behind a long wait.
_REST_SECONDS = 1


class LimitedConnection(psycopg.Connection[Any]):
    # How long PostgreSQL may take over a statement. Its word of that gets one second more.
    statement_seconds: ClassVar[int] = 3

    _resting_until: ClassVar[float] = 0
    _distrusted_before: ClassVar[float] = 0
    _opened_at: float

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        if time.monotonic() < LimitedConnection._resting_until:
            raise psycopg.OperationalError("PostgreSQL is not answering.")
        options.setdefault("connect_timeout", _CONNECT_SECONDS)
        options["autocommit"] = True
        try:
            new = super().connect(conninfo, **options)
        except psycopg.errors.ConnectionTimeout:
            LimitedConnection._resting_until = time.monotonic() + _REST_SECONDS
            raise
        new._opened_at = time.monotonic()
        new.execute(
            # This covers waiting for a lock too.
            f"SET statement_timeout = '{cls.statement_seconds:d}s';"
            # A process that freezes inside a transaction soon loses its locks.
            "SET idle_in_transaction_session_timeout = '5s';"
            # Otherwise the server keeps its end of a silent connection for hours.
            "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10"
        )
        return new

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """psycopg waits for the server nowhere else."""
        try:
            return super().wait(gen, interval, timeout or self.statement_seconds + 1)
        except psycopg.errors._WaitTimeout:
            self.pgconn.finish()
            self._distrust_the_rest()
            raise psycopg.OperationalError("PostgreSQL did not answer in time.") from None
        except psycopg.OperationalError:
            if self.broken:
                self._distrust_the_rest()
            raise

    @property
    def is_distrusted(self) -> bool:
        return self._opened_at < LimitedConnection._distrusted_before

    def _distrust_the_rest(self) -> None:
        """They fail together as a rule, and finding that out one by one would take minutes."""
        if not self.is_distrusted:
            LimitedConnection._distrusted_before = time.monotonic()
            if pool := getattr(connections.create_connection(DEFAULT_DB_ALIAS), "pool", None):
                pool.drain()


class PatientConnection(LimitedConnection):
    statement_seconds = 60


def limit_the_pages_pool() -> None:
    """Only once the process has migrated, which may take as long as it needs."""
    if pool_options := connection.settings_dict["OPTIONS"].get("pool"):
        pool_options["connection_class"] = LimitedConnection
        connection.close_pool()  # type: ignore[attr-defined]


def connect_apart(kind: type[LimitedConnection]) -> None:
    """Give this thread a connection of its own, so that it never waits for one behind pages."""
    own = connections[connection.alias] = connection.copy()
    options = own.settings_dict["OPTIONS"]
    if options.pop("pool", None):
        # Django has no setting for the class of a connection outside a pool.
        own.Database = SimpleNamespace(**vars(psycopg) | {"connect": kind.connect})  # type: ignore[attr-defined]
    else:
        options["timeout"] = kind.statement_seconds + 1  # for SQLite's one lock


def close_if_distrusted() -> None:
    """For a thread with a connection of its own, between two pieces of work."""
    if getattr(connection.connection, "is_distrusted", False):
        connection.close()
