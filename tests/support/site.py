"""Real server processes, as an operator would start them."""

import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import httpx

from tests.support import migrated
from tests.support.backstage import Backstage
from tests.support.client import Guest, Socket
from tests.support.services import free_port
from tests.support.waiting import until

ROOT = Path(__file__).parents[2]
FARKEL = [sys.executable, str(ROOT / "manage.py")]
SERVE = [*FARKEL, "serve", "--port", "{port}"]
# One client for all requests, since making one is slow. It keeps no cookies.
http = httpx.Client(trust_env=False, timeout=30, limits=httpx.Limits(max_keepalive_connections=0))
http.cookies.jar._policy.set_allowed_domains([])


def environment(folder, **settings):
    ours = ("FARKEL_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    # A solve takes a whole core, so a test has to ask for that.
    usual = {"FARKEL_DATA_DIR": str(folder / "data"), "FARKEL_AUTO_SOLVE": "off"}
    return inherited | usual | settings


class Server:
    def __init__(self, folder, env, command):
        self.folder, self.env, self.port = folder, env, free_port()
        self.command = [part.format(port=self.port) for part in command]
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"{self.port}.log"

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )

    def start(self):
        self.launch()
        until(self.is_ready, "the server")

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return http.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()


class Site:
    """One or more servers that share a database. `via` chooses among them.

    A site that is given its command also migrates for itself. Any other finds that done.
    """

    running = []

    def __init__(self, folder, processes=1, command=None, **settings):
        env = environment(folder, **{"FARKEL_PACE": "0", "FARKEL_RATE_LIMITS": "off"} | settings)
        self.servers = [Server(folder, env, command or SERVE) for _ in range(processes)]
        self.backstage = Backstage(settings.get("DATABASE_URL") or folder / "data/farkel.sqlite3")
        if not command:
            migrate = partial(subprocess.check_call, [*FARKEL, "migrate", "-v0"], env=env)
            migrated.lay_out(self.backstage.database, migrate)
        self.sockets = []
        self.expects_tracebacks = False

    def __enter__(self):
        try:
            for server in self.servers:
                server.launch()
            for server in self.servers:
                until(server.is_ready, "the server", patience=60)
        except BaseException:
            self._kill()
            raise
        Site.running.append(self)
        return self

    def __exit__(self, *_):
        Site.running.remove(self)
        try:
            self.end_test()
        finally:
            self._kill()

    def _kill(self):
        for server in self.servers:
            server.kill()

    def end_test(self):
        while self.sockets:
            self.sockets.pop().close()
        for server in self.servers:
            log = server.log.read_text()
            if re.search("Traceback|database is unavailable", log) and not self.expects_tracebacks:
                server.log.write_text("")
                raise AssertionError(log)

    def url(self, path="", via=0):
        return self.servers[via % len(self.servers)].url + path

    def get(self, path, via=0, **options):
        return http.get(self.url(path, via), **options)

    def post(self, path, body, via=0, **options):
        return http.post(self.url(path, via), json=body, **options)

    def guest(self, name, via=0):
        return Guest(self, via, **self.post("/api/guests", {"name": name}, via).json())

    def socket(self, path, via=0, headers=None):
        self.sockets.append(socket := Socket(self.url(path, via).replace("http", "ws"), headers))
        return socket

    def watch(self, code, via=0, headers=None):
        socket = self.socket(f"/ws/tables/{code}", via, headers)
        socket.next("state")
        return socket

    def table(self, code):
        return self.get(f"/api/tables/{code}").json()

    def record(self, code):
        return self.get(f"/api/tables/{code}/record").json()

    def fix_dice(self, code, browsers):
        """Before the start, at a table where these seats' browsers send seeds."""
        until(lambda: all(self.table(code)["seats"][n]["seed"] for n in browsers), "the seeds")
        self.backstage.fix_dice(code)

    def seated(self, *names, **setup):
        """Sockets for these players at a new table, the host first, spread over the servers.

        Its dice are the same in every run, unless a browser sits down and adds a seed.
        """
        guests = [self.guest(name, via) for via, name in enumerate(names)]
        code = guests[0].open_table(**setup)["code"]
        self.backstage.fix_dice(code)
        sockets = [guest.join(code) for guest in guests]
        version = max(socket.do("sit") for socket in sockets)
        return [socket.reach(version) for socket in sockets]

    def started(self, *names, **setup):
        """As `seated`, with the game begun, and in playing order."""
        sockets = self.seated(*names, **setup)
        version = sockets[0].do("start")
        sockets = [socket.reach(version) for socket in sockets]
        first = sockets[0].table["turn"]["seat"]
        return sockets[first:] + sockets[:first]
