"""Keeps the lobby up to date on this process's sockets.

Once a second it reads the queue, each page that somebody is looking at, and its visitors' own
games, and sends each socket what differs from last time. A move at a table costs it nothing.
"""

import asyncio
from contextlib import suppress

from django.utils import timezone

from games.lobby import listing, my_games, quick_match
from games.lobby.online import online_for
from games.lobby.presence import Presence
from games.models import Ticket
from games.protocol import shapes
from games.protocol.encoding import encode, encode_in
from games.realtime.lobby.invitation_feed import InvitationFeed
from games.realtime.lobby.listener import Listener
from games.realtime.lobby.queue_feed import QueueFeed
from games.realtime.lobby.summons_feed import SummonsFeed
from games.realtime.lobby.tournament_feed import TournamentFeed
from games.runtime.site_clock import Now
from games.tables.changes import Tables

_REFRESH_SECONDS = 1.0
_LEAST_REST_SECONDS = 0.2


class LobbyFeed:
    def __init__(self, tables: Tables, presence: Presence) -> None:
        self._presence, self._pool = presence, tables.threads.pool("lobby")
        self._clock = tables.clock
        self.queue = QueueFeed(tables, self._pool)
        self.summonses = SummonsFeed(tables.clock, self._pool, presence)
        self.invitations = InvitationFeed(self._pool)
        self.tournaments = TournamentFeed(tables.clock, self._pool)
        self._pages: dict[Listener, int] = {}
        # The people on each one's page, of whom it wants to know who is online.
        self._people: dict[Listener, set[str]] = {}
        # What each was last told, by subject.
        self._told: dict[Listener, dict[str, str]] = {}
        self._hurry = asyncio.Event()

    def browse(self, socket: Listener, page: int) -> None:
        self._pages[socket] = page
        self._told.setdefault(socket, {})

    def follow_people(self, socket: Listener, people: set[str]) -> None:
        self._people[socket] = people
        self._told.setdefault(socket, {})

    def leave(self, socket: Listener) -> None:
        self._people.pop(socket, None)
        self._pages.pop(socket, None)
        self._told.pop(socket, None)

    def hurry(self) -> None:
        self._hurry.set()

    async def refresh_forever(self) -> None:
        while True:
            await asyncio.sleep(_LEAST_REST_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(_REFRESH_SECONDS - _LEAST_REST_SECONDS):
                    await self._hurry.wait()
            self._hurry.clear()
            if self._pages or self.queue.has_listeners:
                tickets = await self.queue.refresh()
                if self._pages:
                    await self._share_lists(tickets)
            await self.summonses.refresh()
            await self.invitations.refresh()
            await self.tournaments.refresh()
            if self._people:
                await self._share_who_is_online()

    async def _share_lists(self, tickets: list[Ticket]) -> None:
        browsing = dict(self._pages)
        lists = {(page, socket.language) for socket, page in browsing.items()}
        readers = {(socket.player_id, socket.language) for socket in browsing if socket.player_id}
        now = await self._clock.now()
        pages, games = await self._pool.run(self._read, lists, readers, now)
        queue = encode({"type": "queue", "waiting": _waiting(tickets)})
        for socket, page in browsing.items():
            await self._tell(socket, "queue", queue)
            # Before the tables, from which a page leaves out its visitor's own.
            own = games.get((socket.player_id or "", socket.language))
            await self._tell(socket, "my_games", own)
            await self._tell(socket, "tables", pages[page, socket.language])

    async def _share_who_is_online(self) -> None:
        following = dict(self._people)
        asked: dict[str, set[str]] = {}
        for socket, people in following.items():
            asked.setdefault(socket.player_id or "", set()).update(people)
        online = await self._pool.run(online_for, asked, self._presence)
        for socket, people in following.items():
            players = sorted(online[socket.player_id or ""] & people)
            await self._tell(socket, "online", encode({"type": "online", "players": players}))

    async def _tell(self, socket: Listener, subject: str, text: str | None) -> None:
        told = self._told.get(socket)
        if text and told is not None and told.get(subject) != text:
            told[subject] = text
            await socket.push(text)

    def _read(
        self, lists: set[tuple[int, str]], readers: set[tuple[str, str]], now: Now
    ) -> tuple[dict[tuple[int, str], str], dict[tuple[str, str], str]]:
        """Each page and each player's games, read once and encoded in each language wanted."""
        found = listing.lobby_pages(self._presence, {number for number, _ in lists})
        pages = {page["page"]: page for page in found}
        # After the pages, so that it has any game of the player's that they list.
        games = my_games.cards_of({player for player, _ in readers}, now)
        return (
            {(n, lang): encode_in(lang, {"type": "tables", **pages[n]}) for n, lang in lists},
            {(p, lang): encode_in(lang, {"type": "my_games", **games[p]}) for p, lang in readers},
        )


def _waiting(tickets: list[Ticket]) -> list[shapes.QueueEntry]:
    """Never more than three for a size, since a fourth makes a game."""
    now = timezone.now()
    return [
        {"player": str(ticket.pk), "name": ticket.player.name, "players": ticket.players}
        for ticket in tickets
        if quick_match.is_waiting(ticket, now)
    ]
