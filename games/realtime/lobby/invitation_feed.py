"""A player's invitations, and the answers to theirs, sent to whichever sockets they have.

Once a second, one query finds whom the site's newest invitations concern. Only they, and those
who are waiting for an answer or owe one, are read.
"""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from games.lobby import invitations
from games.protocol import messages
from games.realtime.lobby.listener import Listener
from games.runtime.threads import Pool

# Longer than a transaction, or a refresh, can be held up.
_NEW_FOR = timedelta(seconds=30)
_NOTHING: messages.Invitations = {"type": "invitations", "received": [], "sent": []}


class InvitationFeed:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._sockets_of: dict[str, set[Listener]] = {}
        # None for one that has yet to be told. One that was told of none is left out.
        self._told: dict[Listener, messages.Invitations | None] = {}

    def ask(self, socket: Listener) -> None:
        if socket.player_id:
            self._sockets_of.setdefault(socket.player_id, set()).add(socket)
            self._told[socket] = None

    def leave(self, socket: Listener) -> None:
        self._told.pop(socket, None)
        if sockets := self._sockets_of.get(player := socket.player_id or ""):
            sockets.discard(socket)
            if not sockets:
                del self._sockets_of[player]

    async def refresh(self) -> None:
        if not self._sockets_of:
            return
        concerned = await self._pool.run(invitations.concerned_since, timezone.now() - _NEW_FOR)
        concerned &= self._sockets_of.keys()
        concerned |= {socket.player_id or "" for socket, told in self._told.items() if not told}
        following = {socket.player_id or "" for socket in self._told}
        rooms = {sent["code"] for told in self._told.values() if told for sent in told["sent"]}
        if not (concerned or following):
            return
        for player, news in (await self._pool.run(_read, concerned, following, rooms)).items():
            for socket in list(self._sockets_of.get(player, ())):
                await self._tell(socket, news)

    async def _tell(self, socket: Listener, news: messages.Invitations) -> None:
        if socket not in self._sockets_of.get(socket.player_id or "", ()):
            return
        told = self._told.pop(socket, _NOTHING)
        if news != _NOTHING:
            self._told[socket] = news
        if news != told:
            await socket.tell(news)


def _read(new: set[str], following: set[str], rooms: set[str]) -> dict[str, messages.Invitations]:
    """Only for the `new` are rooms looked for, since that goes through all their games."""
    players = new | following
    received, sent = invitations.received_by(players), defaultdict(list)
    for invitation in invitations.sent_at(rooms | invitations.rooms_of(new)):
        sent[invitation["host"]].append(invitation)
    return {
        p: {"type": "invitations", "received": received.get(p, []), "sent": sent[p]}
        for p in players
    }
