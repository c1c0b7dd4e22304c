"""A player's unfinished tables, those on their turn first. The number of queries is fixed."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from math import ceil
from typing import NamedTuple

from django.db.models import F, Max

from games.lobby import invitations
from games.lobby.listing import card_of
from games.models import ChatMessage, Seat, Table
from games.protocol import shapes
from games.runtime.site_clock import Now
from games.tables.chat import REACTIONS
from games.tables.kinds.base import KINDS
from games.tables.state import TableState
from games.tables.storage.loading import states_of

# The home page has room for so many games over days. The rest are only counted.
DAYS_GAMES_AT_HOME = 3


class _Chosen(NamedTuple):
    codes: list[str]
    left_out: int


def tables_of(player: str) -> list[TableState]:
    """All of them, each whole."""
    codes = _choose([player], None)[player].codes
    return _in_order(player, states_of(Table.objects.filter(code__in=codes)))


def cards_of(
    players: Collection[str], now: Now, most_over_days: int | None = DAYS_GAMES_AT_HOME
) -> dict[str, shapes.MyCards]:
    chosen = _choose(players, most_over_days)
    codes = {code for theirs in chosen.values() for code in theirs.codes}
    found = states_of(Table.objects.filter(code__in=codes), seats_only=True)
    states, said = {state.table.code: state for state in found}, _last_said(codes)
    invited: dict[str, list[shapes.SentInvitation]] = defaultdict(list)
    for sent in invitations.sent_at([code for code, s in states.items() if not s.table.started_at]):
        invited[sent["code"]].append(sent)
    games: dict[str, shapes.MyCards] = {}
    for player, theirs in chosen.items():
        mine = _in_order(player, [states[code] for code in theirs.codes if code in states])
        # The home page has a place of its own for the daily game.
        mine = [state for state in mine if not state.kind.shares_dice]
        cards = [_card(s, player, now, said[s.table.code], invited[s.table.code]) for s in mine]
        games[player] = {"tables": cards, "more": theirs.left_out}
    return games


def _choose(players: Collection[str], most_over_days: int | None) -> dict[str, _Chosen]:
    """Every table that is played together, and the most urgent of the others."""
    seats = Seat.objects.filter(player__in=players, unfinished=True)
    urgent_first = seats.order_by(F("turn_ends_at").asc(nulls_last=True), "-pk")
    kinds: dict[str, dict[str, str]] = {player: {} for player in players}
    for player_id, code, kind in urgent_first.values_list("player", "table", "table__kind"):
        kinds[str(player_id)][code] = kind
    chosen = {}
    for player, theirs in kinds.items():
        over_days = [code for code, kind in theirs.items() if not KINDS[kind].played_together]
        left_out = set(over_days) - set(over_days[:most_over_days])
        chosen[player] = _Chosen([code for code in theirs if code not in left_out], len(left_out))
    return chosen


def _in_order(player: str, states: list[TableState]) -> list[TableState]:
    """Of those on their turn, a live game comes first, since people are waiting there."""

    def urgency(state: TableState) -> tuple[bool, bool, datetime | None]:
        seat = _seat_to_move(state, player)
        ends_at = seat.turn_ends_at if seat else None
        return seat is None, ends_at is not None, ends_at

    playing = (s for s in states if any(str(seat.player_id) == player for seat in s.people))
    newest_first = sorted(playing, key=lambda state: state.table.created_at, reverse=True)
    return sorted(newest_first, key=urgency)


def _seat_to_move(state: TableState, player: str) -> Seat | None:
    # With real dice, the game does not wait for anyone's device.
    mover = None if state.kind.real_dice else state.mover
    return mover if mover and str(mover.player_id) == player else None


def _card(
    state: TableState,
    player: str,
    now: Now,
    said: dict[str, int],
    invited: list[shapes.SentInvitation],
) -> shapes.MyCard:
    seat = _seat_to_move(state, player)
    left = seat.turn_ends_at - now.site if seat and seat.turn_ends_at else None
    return {
        **card_of(state),
        "my_turn": seat is not None and not state.table.paused,
        "turn_days": state.table.turn_days,
        "minutes_left": None if left is None else max(ceil(left.total_seconds() / 60), 1),
        "last_said": {speaker: n for speaker, n in said.items() if speaker != player},
        "invited": invited,
    }


def _last_said(codes: Collection[str]) -> dict[str, dict[str, int]]:
    """By table, each speaker's newest message. Only the browser knows what is read, or muted."""
    said = ChatMessage.objects.filter(table__in=codes, channel="players")
    newest = said.exclude(text__in=REACTIONS).values_list("table", "player").annotate(Max("pk"))
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for code, speaker, n in newest:
        found[code][str(speaker)] = n
    return found
