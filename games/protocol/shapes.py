"""The objects in replies and messages. docs/protocol.md says what each field means.

They are plain dicts at run time, since a snapshot is built for every move.
"""

from typing import Literal, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict  # pydantic can't read typing's before Python 3.12

from games.engine import Event, Rules

Status = Literal["waiting", "playing", "finished", "abandoned"]
SeatKind = Literal["guest", "account", "program", "bot"]

RuleSet = TypedDict("RuleSet", Rules.__annotations__)  # type: ignore[misc]


@with_config(ConfigDict(json_schema_extra={"required": ["n", "type", "seat"]}))
class GameEvent(Event):
    """An event of the engine's, which the table has numbered."""


class ScoredDice(TypedDict):
    dice: list[int]
    points: int


class Keep(ScoredDice):
    name: str
    parts: str


class KeepOption(Keep):
    can_bank: bool
    must_roll: bool
    next_dice: int
    risk: float


class BankFloor(TypedDict):
    points: int
    reason: Literal["opening", "min_bank", "beat_leader", "exact"]


class Offer(TypedDict):
    points: int
    dice: int


class Turn(TypedDict):
    seat: int
    points: int
    dice: list[int]
    tray: list[Keep]
    keeps: list[KeepOption]
    overshoots: list[Keep]
    ceiling: int | None
    offer: Offer | None
    offer_risk: float | None
    carried: int
    round: int | None
    takes_latecomers: bool
    bank_floor: BankFloor
    to_beat: int | None
    to_lead: int | None
    seconds_left: float | None
    nudge_in: float | None
    nudged: bool
    stand_in: bool
    all_away: bool
    hurried_by: int | None


class RatingChange(TypedDict):
    before: int
    after: int
    provisional: bool


class RecordSeat(TypedDict):
    name: str
    bot: str | None
    score: int
    seat: int
    player: str | None
    place: int | None


class Seat(RecordSeat):
    id: int
    kind: SeatKind
    colour: str
    avatar: str
    local: bool
    seed: str
    on_board: bool
    resigned: bool
    arrived: bool
    away: bool
    timeouts: int
    in_rematch: bool
    rating: RatingChange | None


class SeatRequest(TypedDict):
    id: int
    player: str
    name: str
    kind: Literal["claim", "join", "knock"]
    seat_id: int | None
    namesake: bool
    declined: bool
    seconds_left: float


class ClaimedSeat(TypedDict):
    seat_id: int
    player: str


class TallyEntry(TypedDict):
    name: str
    wins: int


class Bar(TypedDict):
    name: str
    players: list[str]


class HostNudge(TypedDict):
    nudge_in: float
    seconds_left: float | None


class Table(TypedDict):
    code: str
    version: int
    kind: str
    status: Status
    rules: RuleSet
    max_seats: int
    public: bool
    quick: bool
    rated: bool
    decision_seconds: int | None
    turn_days: int | None
    coach: bool
    host: str | None
    host_nudge: HostNudge | None
    barred: list[str]
    bars: list[Bar]
    awaited: list[str] | None
    declined: list[str]
    is_rematch: bool
    starts_itself: bool
    paused: bool
    requests: list[SeatRequest]
    claimed: list[ClaimedSeat]
    tally: list[TallyEntry] | None
    winner: int | None
    rematch: str | None
    tournament: str | None
    final: bool
    commitment: str
    event_count: int
    seats: list[Seat]
    sheet: list[GameEvent] | None
    turn: Turn | None


class GameRecord(TypedDict):
    format: int
    code: str
    # Format 1 has only the first thirteen fields.
    rules: dict[str, int | str | bool]
    seats: list[RecordSeat]
    winner: int | None
    commitment: str
    seeds: list[str]
    first: int | None
    secret: str | None
    events: list[GameEvent]


class ChatMessage(TypedDict):
    n: int
    player: str
    name: str
    text: str


class CardSeat(TypedDict):
    name: str
    colour: str
    avatar: str
    bot: str | None
    score: int


class Card(TypedDict):
    code: str
    status: Status
    rules: str
    max_seats: int
    decision_seconds: int | None
    seats: list[CardSeat]
    mover: int | None


class SentInvitation(TypedDict):
    code: str
    host: str
    name: str
    declined: bool


class MyCard(Card):
    my_turn: bool
    turn_days: int | None
    # On their turn in a game over days.
    minutes_left: int | None
    # By player, the number of their newest chat message.
    last_said: dict[str, int]
    invited: list[SentInvitation]


class MyCards(TypedDict):
    tables: list[MyCard]
    # How many games over days are left out.
    more: int


class Invitation(TypedDict):
    code: str
    # These two are the host's.
    player: str
    name: str
    rules: str
    turn_days: int | None
    is_rematch: bool


class LobbyPage(TypedDict):
    page: int
    more: bool
    open: list[Card]
    playing: list[Card]


SummonsReason = Literal["started", "turn", "stand_in", "host", "round"]


class Summons(TypedDict):
    code: str
    reason: SummonsReason
    # The same for as long as it is the same turn, nudge or absence.
    key: str
    seconds_left: float | None
    others: list[str]
    # Whether the player has that table open as well.
    connected: bool
    # Only for a tournament's table.
    tournament: NotRequired[str]
    round: NotRequired[int]
    table_number: NotRequired[int]


class QueueEntry(TypedDict):
    player: str
    name: str
    players: int


class Guest(TypedDict):
    id: str
    name: str
    token: str


class PushKey(TypedDict):
    key: str


class PushDevices(TypedDict):
    devices: int


class Me(TypedDict):
    id: str
    name: str
    tables: list[Table]
    invitations: list[Table]


class MyDaily(TypedDict):
    code: str
    score: int
    given_up: float | None
    streak: int


class Daily(TypedDict):
    date: str
    players: int
    mine: MyDaily | None
    par: int | None


class TournamentStanding(TypedDict):
    id: int
    player: str | None
    name: str
    colour: str
    avatar: str
    place: int
    points: float
    # The tie-breaks, in order.
    opponents_points: float
    score: int
    state: Literal["in", "absent", "left"]
    # Their table in this round, if they have one.
    table: str | None


class Tournament(TypedDict):
    code: str
    version: int
    name: str
    status: Status
    kind: Literal["live", "pad"]
    organiser: str
    rules: RuleSet
    table_size: int
    rounds: int
    decision_seconds: int | None
    public: bool
    starts_at: str | None
    round: int
    # In the order of their numbers, from 1.
    tables: list[str]
    between_rounds: bool
    paused: bool
    # Until the next round is seated, if that will happen by itself.
    seconds_left: float | None
    standings: list[TournamentStanding]


class TournamentSeat(TypedDict):
    player: str | None
    name: str
    colour: str
    avatar: str
    score: int
    # Once its game is over. Equal scores may share one.
    place: int | None
    resigned: bool
    away: bool


class TournamentTable(TypedDict):
    code: str
    status: Status
    mover: int | None
    seats: list[TournamentSeat]


class TableList(TypedDict):
    tables: list[Table]
    page: int
    more: bool


class KeepList(TypedDict):
    keeps: list[ScoredDice]


class Move(TypedDict):
    type: Literal["roll", "bank"]
    keep: list[int]
    # Only where the move takes an offer.
    piggyback: NotRequired[bool]


class Advice(TypedDict):
    win_chance: float
    exact: bool
    best: Move


class Refusal(TypedDict):
    code: str
    message: str
    reason: NotRequired[str]
    params: NotRequired[dict[str, int | str]]
    retry_after: NotRequired[float]
