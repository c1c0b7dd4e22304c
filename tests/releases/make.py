"""Keep a small database from this release: `python -m tests.releases.make`.

It is made by playing on a real server. Once released, it is never made again or edited.
"""

import json
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import django

from tests.support.client import Guest, play_out
from tests.support.site import Site


def main():
    dump = Path(__file__).parent / f"{version('farkel')}.sql"
    if dump.exists():
        sys.exit(f"{dump} exists already, and a release's database is never replaced.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        facts = _play(site)
        with closing(sqlite3.connect(site.backstage.database)) as database:
            dump.write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")
    dump.with_suffix(".json").write_text(json.dumps(facts, indent=2) + "\n")
    print(f"Wrote {dump} and {dump.with_suffix('.json').name}.")


def _play(site):
    """Finish one game and leave another in mid-turn. Returns what the players then know."""
    from tests.support.accounts import PASSWORD, Member  # needs Django set up

    ada = Member(site).sign_up("Ada")
    people = [
        {"id": ada.socket(via=0).player, "name": ada.name, "token": ada.new_token()},
        site.post("/api/guests", {"name": "Zoë"}).json(),
    ]
    guests = [Guest(site, 0, **person) for person in people]
    finished = play_out(_start(guests))

    sockets = _start(guests)
    while not (turn := sockets[0].table["turn"])["points"]:
        mover = next(socket for socket in sockets if socket.is_mover())
        keep = turn["keeps"][-1]["dice"] if turn["keeps"] else []
        move = {"id": f"move-{mover.table['version']}", "version": mover.table["version"]}
        made = mover.do("roll", **move, keep=keep)
        for socket in sockets:
            socket.reach(made)
    return {
        "people": people,
        "password": PASSWORD,
        "finished": {field: finished[field] for field in ("code", "commitment", "winner")},
        "playing": {field: mover.table[field] for field in ("code", "commitment", "version")},
        "turn": {field: turn[field] for field in ("seat", "points", "dice")},
        "last_move": move | {"keep": keep},
    }


def _start(guests):
    code = guests[0].open_table(rules={"target": 2500})["code"]
    host, other = sockets = [guest.join(code) for guest in guests]
    other.do("sit", seed="5eed" * 8)
    other.do("chat", text="Viel Glück 🎲")
    started = host.do("start")
    return [socket.reach(started) for socket in sockets]


if __name__ == "__main__":
    main()
