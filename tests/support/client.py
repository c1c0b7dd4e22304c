"""A program that speaks the public protocol."""

import json
import uuid
from contextlib import ExitStack

from websockets.sync.client import connect

from tests.support.waiting import PATIENCE


class Guest:
    def __init__(self, site, via, id, name, token):  # noqa: A002
        self.site, self.via, self.id, self.name = site, via, id, name
        self.headers = {"Authorization": f"Bearer {token}"}

    def open_table(self, **setup):
        return self.site.post("/api/tables", setup, self.via, headers=self.headers).json()

    def tournament(self, path, **body):
        path = f"/api/tournaments{path}"
        return self.site.post(path, body, self.via, headers=self.headers).json()

    def join(self, code, via=None):
        socket = self.site.watch(code, self.via if via is None else via, self.headers)
        socket.guest = self
        return socket

    def lobby(self, via=None):
        socket = self.site.socket("/ws/lobby", self.via if via is None else via, self.headers)
        socket.next("you")
        return socket


class Socket:
    """Keeps every message in `heard`, the newest table in `table` and all events in `events`."""

    def __init__(self, url, headers):
        self._stack = ExitStack()
        opening = connect(
            url, additional_headers=headers, proxy=None, max_queue=None, open_timeout=PATIENCE
        )
        self.ws = self._stack.enter_context(opening)
        self.heard, self.events, self._unclaimed, self.table = [], [], [], None

    def close(self):
        self._stack.close()

    @property
    def code(self):
        return self.table["code"]

    def read(self):
        message = json.loads(self.ws.recv(PATIENCE))
        self.heard.append(message)
        self._unclaimed.append(message)
        if message["type"] == "state":
            assert self.table is None or message["table"]["version"] > self.table["version"]
            self.table = message["table"]
            self.events += message["events"]

    def next(self, *types, **fields):
        """The first message not yet returned that has one of these types, and these fields."""
        while True:
            for index, message in enumerate(self._unclaimed):
                if message["type"] in types and fields.items() <= message.items():
                    return self._unclaimed.pop(index)
            self.read()

    def until(self, condition):
        while not condition(self.table):
            self.read()
        return self

    def reach(self, version):
        return self.until(lambda table: table["version"] >= version)

    def send(self, kind, **fields):
        message = {"type": kind, "id": uuid.uuid4().hex} | fields
        self.ws.send(json.dumps(message))
        return message["id"]

    def reply(self, command_id):
        return self.next("ack", "error", id=command_id)

    def ask(self, kind, **fields):
        return self.reply(self.send(kind, **fields))

    def do(self, kind, **fields):
        """Send a command that must succeed, and wait for the state that it makes."""
        reply = self.ask(kind, **fields)
        assert reply["type"] == "ack", reply
        if "version" in reply:
            self.reach(reply["version"])
        return reply.get("version")

    def refusal(self, kind, **fields):
        return self.ask(kind, **fields)["code"]

    def move(self):
        """Keep the most points, and bank if that is allowed."""
        best = next(iter(self.table["turn"]["keeps"]), {"dice": [], "can_bank": False})
        kind = "bank" if best["can_bank"] else "roll"
        return self.do(kind, version=self.table["version"], keep=best["dice"])

    def is_mover(self):
        turn = self.table["turn"]
        return bool(turn) and self.table["seats"][turn["seat"]]["player"] == self.guest.id


def play_out(sockets):
    """Play for every person at the table until the game ends, and return the table."""
    lead = sockets[0]
    while lead.until(lambda t: not t["turn"] or t["seats"][t["turn"]["seat"]]["player"]).table[
        "turn"
    ]:
        mover = next(s for s in sockets if s.reach(lead.table["version"]).is_mover())
        lead.reach(mover.move())
    for socket in sockets:
        socket.reach(lead.table["version"])
    return lead.table
