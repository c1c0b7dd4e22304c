"""What a table's clients were told, to be held against its record at the end."""

import json
from collections import Counter

from games.engine.records.audit import FalseRecord, audit
from games.engine.records.reading import UnreadableRecord, read_record

MOVES = ("roll", "bank", "enter", "undo", "amend")


class Ledger:
    def __init__(self, code, seats, tally):
        self.code, self.seats, self.tally = code, seats, tally
        self.commitment, self.newest = None, None
        self._acks, self._refused, self._states, self._events = {}, set(), {}, {}

    @property
    def has_begun(self):
        return bool(self.newest) and self.newest["status"] != "waiting"

    def complain(self, problem):
        if (line := f"Table {self.code}: {problem}") not in self.tally.problems:
            self.tally.problems.append(line)

    def note_state(self, table, events, version_before):
        version = table["version"]
        if version < version_before:
            self.complain(f"a client went back from version {version_before} to {version}.")
        if self._states.setdefault(version, position := _position(table)) != position:
            self.complain(f"clients saw two different states as version {version}.")
        for event in events:
            if self._events.setdefault(event["n"], event) != event:
                self.complain(f"clients saw two different events as number {event['n']}.")
        self.commitment = self.commitment or table["commitment"]
        if self.newest is None or version > self.newest["version"]:
            self.newest = table

    def note_reply(self, command, reply):
        key, kind, code = command["id"], command["type"], reply.get("code")
        if code == "unavailable":
            self.tally.told_to_retry += kind in MOVES
        elif code:
            self._refused.add(key)
            # Forgiving a clock that ran out in an outage makes a version, and so a stale move.
            if code != "stale_version":
                self.complain(f"`{kind}` was refused: {code}.")
        elif key not in self._acks:
            self._acks[key] = (reply["version"], command)
        else:
            self.tally.acked_again += 1
            if kind in MOVES and self._acks[key][0] != reply["version"]:
                self.complain(f"`{kind}` was acked as two different versions.")
        if key in self._acks and key in self._refused:
            self.complain(f"`{kind}` was both acked and refused.")

    def settle(self, record, table, chat):
        """Check everything that was heard against the site's final word."""
        acked = sorted(self._acks.values(), key=lambda ack: ack[0])
        moves = [(version, command) for version, command in acked if command["type"] in MOVES]
        if table["sheet"]:
            self.tally.pads += 1
            told = [(c["type"], c.get("points")) for _, c in moves]
            recorded = list(_entries_in(record["events"]))
        else:
            told = [(self._states[c["version"]][0], c["type"], sorted(c["keep"])) for _, c in moves]
            recorded = list(_moves_in(record["events"]))
        self.tally.moves += len(told)
        self._compare("move", told, recorded)
        if told != recorded or len(dict(moves)) != len(moves):
            self.complain("the record's moves are not the acked ones, in their order.")
        self._compare("chat line", [c["text"] for _, c in acked if c["type"] == "chat"], chat)

        if any(record["events"][n : n + 1] != [event] for n, event in self._events.items()):
            self.complain("a client saw an event that is not in the record.")
        if _position(table) != _position(self.newest):
            self.complain("the clients' last state is not the true one.")
        if (table["status"], len(table["seats"])) != ("finished", self.seats):
            self.complain(f"it ended {table['status']}, with {len(table['seats'])} seats.")
        try:
            audit(read_record(json.dumps(record).encode()), self.commitment)
        except (FalseRecord, UnreadableRecord) as problem:
            self.complain(f"the record does not verify. {problem}")
        else:
            self.tally.verified += 1

    def _compare(self, what, acked, stored):
        acked, stored = Counter(map(str, acked)), Counter(map(str, stored))
        if lost := (acked - stored).total():
            self.tally.lost += lost
            self.complain(f"{lost} acked {what}(s) lost.")
        if extra := (stored - acked).total():
            self.tally.extra += extra
            self.complain(f"{extra} {what}(s) applied twice, or with no ack.")


def _position(table):
    """The mover's seat, and then all else about the game that time alone does not change."""
    turn = table["turn"] or {}
    scores = [seat["score"] for seat in table["seats"]]
    rest = (table["version"], table["status"], table["event_count"], table["winner"])
    return (turn.get("seat"), turn.get("dice"), turn.get("points"), scores, *rest)


def _entries_in(events):
    commands = {"banked": "enter", "farkel": "enter", "undone": "undo", "amended": "amend"}
    for event in events:
        if kind := commands.get(event["type"]):
            yield kind, None if kind == "undo" else event["points"]


def _moves_in(events):
    keep = []
    for event in events:
        if event.get("by") != "player":
            continue
        if event["type"] == "kept":
            keep = sorted(event["dice"])
        elif kind := {"rolled": "roll", "banked": "bank"}.get(event["type"]):
            yield event["seat"], kind, keep
            keep = []
