"""What the server sends on its two sockets. docs/protocol.md says when."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from games.protocol import shapes


class Ack(TypedDict):
    type: Literal["ack"]
    id: str
    version: NotRequired[int]


class Refused(shapes.Refusal):
    type: Literal["error"]
    id: str | None


class Pong(TypedDict):
    type: Literal["pong"]
    version: NotRequired[int]


class You(TypedDict):
    type: Literal["you"]
    player: str | None


class State(TypedDict):
    type: Literal["state"]
    table: shapes.Table
    events: list[shapes.GameEvent]


class Clocks(TypedDict):
    type: Literal["clocks"]
    table: shapes.Table


class Presence(TypedDict):
    type: Literal["presence"]
    online: list[str]
    gone: dict[str, int]
    watchers: int


class Chat(shapes.ChatMessage):
    type: Literal["chat"]


class ChatHistory(TypedDict):
    type: Literal["chat_history"]
    channel: str
    messages: list[shapes.ChatMessage]


class ChatRemoved(TypedDict):
    type: Literal["chat_removed"]
    n: int


class Picked(TypedDict):
    type: Literal["pick"]
    version: int
    positions: list[int]


class Chances(TypedDict):
    type: Literal["chances"]
    version: int
    by_seat: list[float]
    exact: bool


class Hint(shapes.Advice):
    type: Literal["hint"]
    version: int
    compared_with: shapes.Move | None
    reason: str


class Queued(TypedDict):
    type: Literal["queued"]
    players: int
    seconds: float


class Unqueued(TypedDict):
    type: Literal["unqueued"]


class Matched(TypedDict):
    type: Literal["matched"]
    code: str
    players: int
    seconds_left: float


class Summonses(TypedDict):
    type: Literal["summonses"]
    tables: list[shapes.Summons]
    # False if no table may come to wait for the player, so that a page needs no socket for it.
    seated: bool


class Queue(TypedDict):
    type: Literal["queue"]
    waiting: list[shapes.QueueEntry]


class Tables(shapes.LobbyPage):
    type: Literal["tables"]


class MyGames(shapes.MyCards):
    type: Literal["my_games"]


class Invitations(TypedDict):
    type: Literal["invitations"]
    received: list[shapes.Invitation]
    sent: list[shapes.SentInvitation]


class Online(TypedDict):
    type: Literal["online"]
    players: list[str]


class TournamentNews(TypedDict):
    type: Literal["tournament"]
    tournament: shapes.Tournament


class TournamentScores(TypedDict):
    type: Literal["tournament_scores"]
    # Those that have changed.
    tables: list[shapes.TournamentTable]


TableMessage = (
    State | Clocks | Presence | Chat | ChatHistory | ChatRemoved | Picked | Chances | Hint
)
Call = Queued | Unqueued | Matched
LobbyMessage = Call | Summonses | Invitations | Queue | Tables | MyGames | Online
TournamentMessage = TournamentNews | TournamentScores
ServerMessage = Ack | Refused | Pong | You | TableMessage | LobbyMessage | TournamentMessage
