"""A player's place in the queue, sent to whichever sockets they have.

It is read from the database once a second, so a call that was lost on the way comes again. The
work grows with the queue, and not with the number of sockets that listen.
"""

from collections import defaultdict
from contextlib import suppress
from datetime import datetime

from games.lobby import quick_match
from games.models import Ticket
from games.protocol import messages
from games.protocol.refusals import Unavailable
from games.realtime.lobby.listener import Listener
from games.runtime.site_clock import Now
from games.runtime.threads import Pool
from games.tables.changes import Tables
from games.tables.kinds.quick import arrive_by

# The size wanted, since when, and the table once there is one.
_Place = tuple[int, datetime, str | None]


class QueueFeed:
    def __init__(self, tables: Tables, pool: Pool) -> None:
        self._tables = tables
        # One thread, so that a player's going is never undone by a refresh that began before it.
        self._pool = pool
        self._sockets_of: defaultdict[str, set[Listener]] = defaultdict(set)
        # Only those who were last told that they have a place.
        self._told: dict[Listener, _Place] = {}
        self._asking: set[Listener] = set()

    @property
    def has_listeners(self) -> bool:
        return bool(self._sockets_of)

    def listen(self, socket: Listener) -> None:
        if socket.player_id:
            self._sockets_of[socket.player_id].add(socket)

    async def ask(self, socket: Listener) -> None:
        """Listen, and be told how things stand even if there is no news."""
        if socket.player is None:
            await socket.tell({"type": "unqueued"})
        else:
            self.listen(socket)
            self._asking.add(socket)

    async def leave(self, socket: Listener, *, may_be_queued: bool) -> None:
        had_place = self._told.pop(socket, None)
        self._asking.discard(socket)
        if not (socket.player and self._hears(socket)):
            return
        player = str(socket.player.pk)
        self._sockets_of[player].discard(socket)
        if not self._sockets_of[player]:
            del self._sockets_of[player]
            if had_place or may_be_queued:
                with suppress(Unavailable):
                    await self._pool.run(quick_match.mark_gone, socket.player)

    async def refresh(self) -> list[Ticket]:
        """Keep listeners' places, tell them what has changed, and return the whole queue."""
        # Those who ask meanwhile may know of something newer than this reading.
        asking = set(self._asking)
        queue = await self._pool.run(quick_match.tend, self._tables, set(self._sockets_of))
        self._asking -= asking
        tickets = {str(ticket.pk): ticket for ticket in queue}
        holders = (socket for player in tickets for socket in self._sockets_of.get(player, ()))
        now = await self._tables.clock.now()
        for socket in {*asking, *self._told, *holders}:
            ticket = tickets.get(socket.player_id or "")
            place = ticket and (ticket.players, ticket.joined_at, ticket.table_id)
            if self._hears(socket) and (socket in asking or place != self._told.get(socket)):
                if place:
                    self._told[socket] = place
                else:
                    self._told.pop(socket, None)
                await socket.tell(_news_of(ticket, now))
        return queue

    def _hears(self, socket: Listener) -> bool:
        return socket in self._sockets_of.get(socket.player_id or "", ())


def _news_of(ticket: Ticket | None, now: Now) -> messages.Call:
    if ticket is None:
        return {"type": "unqueued"}
    if table := ticket.table:
        left = max((arrive_by(table) - now.site).total_seconds(), 0)
        return {
            "type": "matched",
            "code": table.code,
            "players": ticket.players,
            "seconds_left": round(left, 1),
        }
    waited = (now.wall - ticket.joined_at).total_seconds()
    return {"type": "queued", "players": ticket.players, "seconds": round(waited, 1)}
