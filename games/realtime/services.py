"""What a process's sockets share."""

from games.lobby.presence import Presence
from games.realtime.credential_checks import CredentialChecks
from games.realtime.first_state import FirstStates
from games.realtime.heartbeat import Heartbeat
from games.realtime.hub import Hub
from games.realtime.lobby.feed import LobbyFeed
from games.realtime.message_limits import MessageRates
from games.realtime.socket_limits import Places
from games.tables.changes import Tables


class SocketServices:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.credentials = CredentialChecks(tables.threads.reads)
        self.first_states = FirstStates(tables)
        self.heartbeat = Heartbeat()
        self.presence = Presence()
        self.lobby = LobbyFeed(tables, self.presence)
        self.hub = Hub(tables, self.first_states, self.credentials, self.lobby, self.presence)
        self.message_rates = MessageRates()
        self.places = Places()
        self.loops = (
            self.hub.channel.receive_forever,
            self.hub.channel.mend_forever,
            self.hub.catch_up_forever,
            self.hub.correct_clocks_forever,
            self.hub.share_presence_forever,
            self.heartbeat.beat_forever,
            self.lobby.refresh_forever,
            self.credentials.check_forever,
            self.credentials.follow_news_forever,
            self.places.renew_forever,
        )
