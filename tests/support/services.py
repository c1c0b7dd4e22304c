"""Private Redis and PostgreSQL servers on free loopback ports."""

import os
import random
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager, suppress
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import psycopg
import pytest
import redis

from tests.support.waiting import until


def need(found, what):
    """Skip the test if something is missing. Under CI, fail it."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")
    return found


@cache
def _ports():
    # Below the range that outgoing connections use, so that it stays free until it is bound,
    # and apart from the ports of other test workers.
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
    first = 20000 + 1000 * (worker % 12)
    return cycle(random.SystemRandom().sample(range(first, first + 1000), 1000))


def free_port():
    """Each in turn, since one that was given out a moment ago may have yet to be bound."""
    for port in islice(_ports(), 1000):
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port
    raise RuntimeError("No free port.")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def frozen(process):
    """With its children, which for PostgreSQL are the connections."""
    pids = [process.pid]
    try:
        os.kill(process.pid, signal.SIGSTOP)
        # Its other threads run on until the one that was sent the signal has had its turn.
        os.waitpid(process.pid, os.WUNTRACED)
        found = subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True).stdout
        pids += map(int, found.split())
        _signal(pids, signal.SIGSTOP)
        yield
    finally:
        _signal(pids, signal.SIGCONT)


def _signal(pids, which):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, which)


class Service:
    stop_signal = signal.SIGTERM
    crash_signal = signal.SIGKILL

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(30)

    def crash(self):
        self.process.send_signal(self.crash_signal)
        self.process.wait(30)


class Redis(Service):
    def __init__(self):
        self.program = need(shutil.which("redis-server") or shutil.which("valkey-server"), "Redis")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        until(lambda: is_listening(self.port), "Redis")

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


def _postgres_programs():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debians[-1] if debians else shutil.which("initdb")
    return Path(need(initdb, "PostgreSQL")).resolve().parent


def dump(url):
    """Plain SQL, without the settings and psql commands that only some versions know."""
    flags = ["--no-owner", "--no-privileges", "--rows-per-insert=100", "--encoding=UTF8"]
    sql = subprocess.check_output([_postgres_programs() / "pg_dump", *flags, url])
    return re.sub(rb"(?m)^(SET \w+ = .*;|\\(un)?restrict .*)\n", b"", sql)


class Postgres(Service):
    stop_signal = signal.SIGINT
    # Every backend exits at once with no checkpoint, so the next start has to replay the log.
    crash_signal = signal.SIGQUIT

    def __init__(self):
        self.programs = _postgres_programs()
        self.port = free_port()
        self.folder = tempfile.mkdtemp(prefix="farkel-postgres-")
        # PostgreSQL refuses to run as root.
        self.options = {"user": "nobody" if os.geteuid() == 0 else None, "cwd": self.folder}
        if self.options["user"]:
            shutil.chown(self.folder, "nobody")
        flags = ["-D", ".", "-U", "farkel", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [self.programs / "initdb", *flags], check=True, capture_output=True, **self.options
        )

    def start(self):
        flags = ["-D", ".", "-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-F", "-N", "200"]
        command = [self.programs / "postgres", *flags]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.options)
        until(self._answers, "PostgreSQL")

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgres://farkel@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"farkel_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True
