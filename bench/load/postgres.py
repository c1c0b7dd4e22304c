"""A scratch PostgreSQL with its default settings, so that every commit waits for the disk."""

import asyncio
import os
import shutil
import signal
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

from bench.load.processes import Process, listening, output_of, program, scratch_folder
from bench.load.sockets import LOOPBACK, Failure


@dataclass(frozen=True)
class Postgres:
    process: Process

    async def new_database(self) -> str:
        server = f"postgres://farkel@{LOOPBACK}:{self.process.port}"
        name = f"bench_{uuid.uuid4().hex}"
        # It takes connections a moment before it takes queries.
        for _ in range(300):
            try:
                connection = psycopg.connect(f"{server}/postgres", autocommit=True)
            except psycopg.OperationalError:
                await asyncio.sleep(0.1)
                continue
            with connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"{server}/{name}"
        raise Failure(f"PostgreSQL does not answer:\n{self.process.log.read_text()}")


@asynccontextmanager
async def running_postgres() -> AsyncIterator[Postgres]:
    initdb = _initdb()
    with scratch_folder() as name:
        folder = Path(name)
        # It refuses to run as root.
        if user := "nobody" if os.geteuid() == 0 else None:
            shutil.chown(folder, user)
        create = [str(initdb), "-D", ".", "-U", "farkel", "-A", "trust", "-E", "UTF8"]
        await output_of([*create, "--no-locale"], cwd=folder, user=user)
        serve = [str(initdb.with_name("postgres")), "-D", ".", "-h", LOOPBACK, "-p", "PORT"]
        serve += ["-k", "", "-N", "200", "-c", "fsync=on", "-c", "synchronous_commit=on"]
        async with listening(serve, cwd=folder, user=user, stop=signal.SIGQUIT) as process:
            yield Postgres(process)


def _initdb() -> Path:
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return Path(program(*map(str, packaged), "initdb")).resolve()
