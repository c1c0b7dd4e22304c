"""Empty databases with every migration applied. Migrating takes seconds, and copying does not."""

from functools import partial

import psycopg

from tests.support.backstage import Backstage
from tests.support.services import dump

# By kind of database, as the first site of that kind was before it started.
_copies = {}


def lay_out(database, migrate):
    """`database` is SQLite's path or PostgreSQL's URL. One that is in use is left as it is."""
    if isinstance(database, str):
        kind, read, write = "postgres", partial(dump, database), partial(_load, database)
        is_new = Backstage(database).sql("SELECT to_regclass('django_migrations')") == [(None,)]
    else:
        kind, read, write = "sqlite", database.read_bytes, database.write_bytes
        is_new = not database.exists()
        database.parent.mkdir(parents=True, exist_ok=True)
    if is_new and kind in _copies:
        write(_copies[kind])
    elif is_new:
        migrate()
        _copies[kind] = read()


def _load(url, sql):
    with psycopg.connect(url) as connection:
        connection.execute(sql)
