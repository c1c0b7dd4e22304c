"""This process's rooms: what is broadcast to a table goes to its sockets here."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from games.lobby.presence import Presence
from games.protocol.encoding import encode
from games.realtime.channel_listener import ChannelListener
from games.realtime.chat_relay import ChatRelay
from games.realtime.credential_checks import CredentialChecks
from games.realtime.first_state import FirstStates
from games.realtime.lobby.feed import LobbyFeed
from games.realtime.room import Room, Surroundings, Viewer
from games.runtime.batches import in_parts
from games.runtime.outbox import SITE_GROUP, Message, table_group
from games.runtime.site_clock import Now
from games.tables.changes import Tables
from games.tables.output.records import events_of
from games.tables.output.snapshots import Update, snapshot_of, update_of
from games.tables.storage.loading import load_all, versions_of

_CATCH_UP_SECONDS = 2.0
# While broadcasts fail, it is the only way for a player to see even their own roll.
_CATCH_UP_ALONE_SECONDS = 0.5
_IN_FLIGHT_SECONDS = 0.1
# Putting thousands into one would hold up moves.
_TABLES_IN_A_QUERY = 250
_PRESENCE_SECONDS = 0.25


class Hub:
    def __init__(
        self,
        tables: Tables,
        first: FirstStates,
        credentials: CredentialChecks,
        lobby: LobbyFeed,
        presence: Presence,
    ) -> None:
        self.rooms: dict[str, Room] = {}
        self.presence = presence
        self._tables, self._credentials, self._lobby = tables, credentials, lobby
        self._outbox, self._reads = tables.outbox, tables.threads.reads
        self.channel = ChannelListener(self._deliver)
        self._outbox.deliver_here = self._deliver
        self._chat = ChatRelay(self.rooms, self._reads)
        self._behind = asyncio.Event()
        self._around = Surroundings(tables, first.chat_histories, self.presence, self._behind)

    @property
    def _is_cut_off(self) -> bool:
        return self._outbox.failing or self.channel.is_silent

    async def join(self, code: str, viewer: Viewer) -> Room:
        if code not in self.rooms:
            self.rooms[code] = Room(code, self._around)
        room = self.rooms[code]
        room.viewers.add(viewer)
        self.presence.enter(code, viewer.visitor)
        await self._subscribe(room)
        return room

    async def leave(self, room: Room, viewer: Viewer) -> None:
        room.viewers.discard(viewer)
        self.presence.leave(room.code, viewer.visitor)
        if not room.viewers:
            del self.rooms[room.code]
            await self.channel.leave(table_group(room.code))

    async def catch_up_forever(self) -> None:
        """Push whatever the database has that the rooms don't, so a lost broadcast heals."""
        began = time.monotonic()
        while True:
            period = _CATCH_UP_ALONE_SECONDS if self._is_cut_off else _CATCH_UP_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(began + period - time.monotonic()):
                    await self._behind.wait()
            self._behind.clear()
            began = time.monotonic()
            for codes in in_parts(list(self.rooms), _TABLES_IN_A_QUERY):
                await self._catch_up(codes)
            await self._chat.catch_up()
            for room in list(self.rooms.values()):
                if not await self._subscribe(room):
                    break

    async def _catch_up(self, codes: Sequence[str]) -> None:
        versions = await self._reads.run(versions_of, codes)
        lagging = self._lagging(versions)
        # Most are only on their way, and reading them afresh would be wasted. With none behind,
        # the pause still spreads out a crowded process's queries.
        await asyncio.sleep(_IN_FLIGHT_SECONDS)
        if seen := self._lagging({code: versions[code] for code in lagging}):
            now = await self._tables.clock.now()
            for update in await self._reads.run(_updates_since, seen, now):
                await self._share(update)

    async def _share(self, update: Update) -> None:
        self._tables.store.cache.follow(update["code"], update["version"], update["moved"])
        if room := self.rooms.get(update["code"]):
            await room.share(update)

    async def correct_clocks_forever(self) -> None:
        """Pages that stayed connected through an outage have gone on counting down."""
        clock = self._tables.clock
        while True:
            await clock.outage_ended.wait()
            clock.outage_ended.clear()
            for codes in in_parts(list(self.rooms), _TABLES_IN_A_QUERY):
                texts = await self._reads.run(_clocks, codes, await clock.now())
                for code, text in texts.items():
                    if room := self.rooms.get(code):
                        await room.send_all(text)

    def _lagging(self, versions: dict[str, int]) -> dict[str, int]:
        """For each room that is behind, how many events it has had."""
        return {
            code: room.latest["event_count"]
            for code, version in versions.items()
            if (room := self.rooms.get(code)) and room.latest and room.latest["version"] < version
        }

    async def share_presence_forever(self) -> None:
        while True:
            await asyncio.sleep(_PRESENCE_SECONDS)
            if report := self.presence.report(time.monotonic()):
                self._outbox.put(SITE_GROUP, {"type": "presence", "report": report})
            if self._is_cut_off:
                self.presence.excuse_silence(time.monotonic())
            for code in self.presence.take_changes(time.monotonic()):
                if room := self.rooms.get(code):
                    await room.share_presence()

    async def _subscribe(self, room: Room) -> bool:
        """Without Redis a room still works, more slowly, by catching up."""
        if not (room.subscribed or self._is_cut_off):
            room.subscribed = await self.channel.join(table_group(room.code))
        return room.subscribed

    async def _deliver(self, message: Message) -> None:
        match message["type"]:
            case "presence":
                self.presence.hear(message["report"], time.monotonic())
            case "player.changed":
                self._credentials.hear_of(message["player"])
            case "lobby.matched":
                self._lobby.hurry()
            case "table.update":
                await self._share(message["update"])
            case "table.chat":
                await self._chat.pass_on(*(message[k] for k in ("n", "code", "channel", "text")))
            case "table.chat_removed" if room := self.rooms.get(message["code"]):
                await room.share_chat(message["channel"], message["text"])
            case "table.pick" if room := self.rooms.get(message["code"]):
                await room.share_pick(message["version"], message["text"])


def _updates_since(event_counts: dict[str, int], now: Now) -> list[Update]:
    return [
        update_of(state, now, events_of(state.table, event_counts[code]))
        for code, state in load_all(event_counts).items()
    ]


def _clocks(codes: Sequence[str], now: Now) -> dict[str, str]:
    return {
        code: encode({"type": "clocks", "table": snapshot_of(state, now)})
        for code, state in load_all(codes).items()
        if state.mover or state.requests
    }
