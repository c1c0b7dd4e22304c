"""Calls a player to a table that waits for them, on the socket of any other page.

A socket's tables are found when it asks, and then read once a second. So nothing is read for
someone who sits only at the table that they are looking at, or at idle games over days.
For those in a tournament its round is read too, and a new one has their tables found again.
"""

from games.lobby import summonses, tournaments
from games.lobby.presence import Presence
from games.lobby.summonses import Callers, Summons
from games.protocol import shapes
from games.realtime.lobby.listener import Listener
from games.runtime.site_clock import Now, SiteClock
from games.runtime.threads import Pool
from games.tables.kinds.base import Kind


class SummonsFeed:
    def __init__(self, clock: SiteClock, pool: Pool, presence: Presence) -> None:
        self._clock, self._pool, self._presence = clock, pool, presence
        # How many times each has asked, so that one that asks during a reading gets another.
        self._asking: dict[Listener, int] = {}
        # Only those that have a table besides their own.
        self._tables: dict[Listener, dict[str, Kind]] = {}
        # Only those that are in a tournament.
        self._rounds: dict[Listener, dict[str, int]] = {}
        self._told: dict[Listener, list[Summons]] = {}

    def ask(self, socket: Listener) -> None:
        self._asking[socket] = self._asking.get(socket, 0) + 1

    def leave(self, socket: Listener) -> None:
        for each in (self._asking, self._tables, self._rounds, self._told):
            each.pop(socket, None)

    async def refresh(self) -> None:
        if self._rounds:
            await self._notice_new_rounds()
        if self._asking:
            await self._find_tables()
        if not self._tables:
            return
        following = dict(self._tables)
        tables = {code: kind for theirs in following.values() for code, kind in theirs.items()}
        codes = summonses.worth_reading(tables, self._presence)
        now, presence = await self._clock.now(), self._presence
        found = await self._pool.run(summonses.from_tables, codes, presence, now) if codes else {}
        for socket, theirs in following.items():
            news = [each for each in found.get(socket.player_id or "", ()) if each.code in theirs]
            if socket in self._tables and news != self._told.get(socket):
                self._told[socket] = news
                calls = [_as_sent(summons, now) for summons in news]
                await socket.tell({"type": "summonses", "tables": calls, "seated": True})

    async def _notice_new_rounds(self) -> None:
        codes = {code for theirs in self._rounds.values() for code in theirs}
        rounds = await self._pool.run(tournaments.rounds_of, codes)
        for socket, theirs in self._rounds.items():
            if not theirs.items() <= rounds.items():
                self.ask(socket)

    async def _find_tables(self) -> None:
        asking = dict(self._asking)
        players = {socket.player_id for socket in asking if socket.player_id}
        found = await self._pool.run(summonses.callers_of, players) if players else {}
        for socket, times in asking.items():
            if self._asking.get(socket) != times:
                continue
            self.leave(socket)
            callers = found.get(socket.player_id or "", Callers())
            if callers.rounds:
                self._rounds[socket] = callers.rounds
            if elsewhere := {
                code: kind for code, kind in callers.tables.items() if code != socket.table_code
            }:
                self._tables[socket] = elsewhere
            else:
                seated = bool(callers.tables or callers.rounds)
                await socket.tell({"type": "summonses", "tables": [], "seated": seated})


def _as_sent(summons: Summons, now: Now) -> shapes.Summons:
    end = summons.answer_by
    sent: shapes.Summons = {
        "code": summons.code,
        "reason": summons.reason,
        "key": f"{summons.code} {summons.reason} {summons.occasion}",
        "seconds_left": round(max((end - now.site).total_seconds(), 0), 1) if end else None,
        "others": list(summons.others),
        "connected": summons.connected,
    }
    if where := summons.where:
        sent["tournament"] = where.tournament.code
        sent["round"], sent["table_number"] = where.round, where.number
    return sent
