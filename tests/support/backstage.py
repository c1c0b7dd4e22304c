"""Setting a scene by writing to a running site's database, which no player could do."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count

import psycopg

from games.engine import CLASSIC, FairDice, legal_keeps

SEED, SECRET = "0" * 32, "0" * 64


class Backstage:
    def __init__(self, database):
        self.database = database
        self.is_postgres = isinstance(database, str)

    def sql(self, statement, *values):
        if self.is_postgres:
            with psycopg.connect(self.database) as connection:
                cursor = connection.execute(statement.replace("?", "%s"), values)
                return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(self.database, timeout=30)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def _json(self, column, code):
        [(value,)] = self.sql(f"SELECT {column} FROM games_table WHERE code = ?", code)
        return value if self.is_postgres else json.loads(value)

    def moment(self, seconds_ago):
        moment = datetime.now(UTC) - timedelta(seconds=seconds_ago)
        return moment if self.is_postgres else str(moment.replace(tzinfo=None))

    def downtime(self):
        """In seconds. A table's countdowns are that far behind the wall clock."""
        [(down,)] = self.sql("SELECT downtime FROM games_uptime")
        return down.total_seconds() if self.is_postgres else down / 1e6

    def lengthen_outage(self, seconds):
        """While the site is stopped: as if all that it has timed had happened so much earlier."""
        earlier = "{0} = {0} - interval '{1} s'"
        if not self.is_postgres:
            earlier = "{0} = strftime('%Y-%m-%d %H:%M:%f', {0}, '-{1} seconds') || '001'"
        for table, column in (
            ("uptime", "alive_at"),
            ("table", "waiting_since"),
            ("table", "deadline"),
        ):
            self.sql(f"UPDATE games_{table} SET {earlier.format(column, seconds)}")

    def stage(self, code, *, seat=None, dice="", tray=(), scores=None, last_round=None, **more):
        """Put the game in this position. Nothing is broadcast, so sockets have to catch up.

        `more` may have `offer`, `carried`, `first` and `rounds_played`.
        """
        game = self._json("game", code)
        game["turn"] = {
            "seat": game["turn"]["seat"] if seat is None else seat,
            "dice": [int(face) for face in dice],
            "tray": [[int(face) for face in keep] for keep in tray],
        }
        game["turn"] |= {field: more.pop(field) for field in ("offer", "carried") if field in more}
        game |= {"last_round": last_round, **more}
        for standing, score in zip(game["standings"], scores or (), strict=False):
            standing.update(score=score, on_board=score > 0)
        self.sql("UPDATE games_table SET game = ? WHERE code = ?", json.dumps(game), code)
        self._fix_later_dice(code)
        return self.new_version(code)

    def _fix_later_dice(self, code):
        """The same in every run, though a browser gave a seed. Loaded dice stay loaded."""
        seeds = json.dumps([seed and SEED for seed in self._json("seeds", code)])
        self.sql("UPDATE games_table SET seeds = ? WHERE code = ?", seeds, code)
        statement = "UPDATE games_table SET secret = ? WHERE code = ? AND secret NOT LIKE ?"
        self.sql(statement, SECRET, code, SECRET[:32] + "%")

    def new_version(self, code):
        """Without one, a process goes on from the state that it remembers."""
        self.sql("UPDATE games_table SET version = version + 1 WHERE code = ?", code)
        return self.sql("SELECT version FROM games_table WHERE code = ?", code)[0][0]

    def load_dice(self, code, dice, *, farkel):
        """After `stage`: swap the secret for one under which the mover's next roll of so many dice
        does, or does not, farkel."""
        self._swap_secret(code, dice, lambda roll: bool(legal_keeps(CLASSIC, roll)) != farkel)

    def load_faces(self, code, faces):
        """As `load_dice`, for a roll of these few faces."""
        self._swap_secret(code, len(faces), lambda roll: "".join(map(str, roll)) == faces)

    def _swap_secret(self, code, dice, is_wanted):
        game, seeds = self._json("game", code), self._json("seeds", code)
        turn = game["turn"]
        label = (
            turn["seat"],
            game["standings"][turn["seat"]]["turns"],
            len(turn["tray"]) + bool(turn["dice"]),
        )
        for secret in (n.to_bytes(32) for n in count()):
            if is_wanted(FairDice(secret, seeds).roll(*label, dice)):
                return self.sql(
                    "UPDATE games_table SET secret = ? WHERE code = ?", secret.hex(), code
                )
        return None

    def fix_dice(self, code):
        """Make the game's dice the same in every run: before the start, once all seeds are in."""
        self.sql("UPDATE games_seat SET seed = ? WHERE table_id = ?", SEED, code)
        self.sql("UPDATE games_table SET secret = ? WHERE code = ?", SECRET, code)
        self.new_version(code)

    def wait(self, code, seconds):
        """Make it seem that the table has been waiting so long, and have its deadline looked at."""
        columns = "waiting_since = ?, deadline = ?, version = version + 1"
        statement = f"UPDATE games_table SET {columns} WHERE code = ?"
        down = self.downtime()
        self.sql(statement, self.moment(seconds + down), self.moment(down), code)

    def leave_turn(self, code, seconds):
        """In a game over days: the mover has only so long left."""
        ends_at = self.moment(self.downtime() - seconds)
        moving = "table_id = ? AND turn_ends_at IS NOT NULL"
        self.sql(f"UPDATE games_seat SET turn_ends_at = ? WHERE {moving}", ends_at, code)
        self.wait(code, 0)
