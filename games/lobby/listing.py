"""Lists of tables, each read with a fixed number of queries."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple, cast

from django.db.models import Count, Exists, F, OuterRef, QuerySet
from django.utils import timezone

from farkelsite.accounts.models import Player
from games.lobby.presence import Presence
from games.models import HeldSeat, Seat, Status, Table
from games.models.seat import seats_one_of
from games.protocol import shapes
from games.tables.state import TableState
from games.tables.storage.loading import load_all, states_of
from games.wording.rules import rules_in_a_lazy_line

PAGE_SIZE = 12
_READ_FOR_EACH_SHOWN = 10
# A room is opened first, and its host connects after.
_HOST_ON_THE_WAY = timedelta(seconds=10)


class Page(NamedTuple):
    tables: list[TableState]
    more: bool


def public_tables() -> QuerySet[Table]:
    return Table.objects.live().filter(public=True).order_by("-created_at", "code")


def live_games() -> QuerySet[Table]:
    return public_tables().filter(status=Status.PLAYING)


def page_of(tables: QuerySet[Table], number: int, size: int, *, seats_only: bool = True) -> Page:
    """Page `number`, counted from 1."""
    first = (number - 1) * size
    states = states_of(tables[first : first + size + 1], seats_only=seats_only)
    return Page(states[:size], more=len(states) > size)


def lobby_pages(presence: Presence, numbers: Collection[int]) -> list[shapes.LobbyPage]:
    """The rooms whose host is there, and the games that someone is there to play."""
    # One more than is shown says whether there is another page.
    most = max(numbers, default=0) * PAGE_SIZE + 1
    lists, pages = (_open_rooms(presence), _visited_games(presence, most)), []
    for number in numbers:
        last = number * PAGE_SIZE
        rooms, games = (codes[last - PAGE_SIZE : last] for codes in lists)
        states = _states([*rooms, *games])
        page: shapes.LobbyPage = {
            "page": number,
            "more": any(len(codes) > last for codes in lists),
            "open": [card_of(state) for state in states if state.table.status == Status.WAITING],
            "playing": [card_of(state) for state in states if _players_at(presence, state)],
        }
        pages.append(page)
    return pages


def featured(presence: Presence, viewer: Player | None) -> str | None:
    """The code of the game to show a watcher: never their own, and between people if it can be."""
    games = [
        (len(players) > 1, state.table.waiting_since, state.table.code)
        for state in _states(_visited_games(presence, PAGE_SIZE))
        if (players := _players_at(presence, state))
        and not (viewer and any(seat.player_id == viewer.pk for seat in state.people))
    ]
    return max(games)[-1] if games else None


def game_of(presence: Presence, player: Player) -> str | None:
    """The code of a public game that the player is at."""
    seated = live_games().filter(seats_one_of([player.pk]))
    states = states_of(seated, seats_only=True)
    return next((s.table.code for s in states if str(player.pk) in _players_at(presence, s)), None)


def _open_rooms(presence: Presence) -> list[str]:
    hosted = public_tables().filter(status=Status.WAITING, host__isnull=False)
    with_a_seat = hosted.annotate(taken=Count("seats")).filter(taken__lt=F("max_seats"))
    just_now = timezone.now() - _HOST_ON_THE_WAY
    rooms = with_a_seat.annotate(holds=Exists(HeldSeat.objects.filter(table=OuterRef("pk"))))
    attended = {
        code: holds
        for code, host, opened, holds in rooms.values_list("code", "host", "created_at", "holds")
        if opened > just_now or str(host) in presence.visitors(code)
    }
    rematches = load_all([code for code, holds in attended.items() if holds])
    spoken_for = {
        code for code, s in rematches.items() if len(s.seats) + len(s.awaited) >= s.table.max_seats
    }
    return [code for code in attended if code not in spoken_for]


def _visited_games(presence: Presence, most: int) -> list[str]:
    """Those between people first. A few may have only watchers, which their seats will show."""
    # The lobby asks each second. On a busy site the newest few are enough, and all are thousands.
    for limit in (_READ_FOR_EACH_SHOWN * most, None):
        games = live_games().values_list("code", flat=True)[:limit]
        codes = [code for code in games if presence.visitors(code)]
        # Not a join: among many games over days, PostgreSQL would read every seat for it.
        seats = Seat.objects.filter(table__in=codes).order_by()
        people = dict(seats.values_list("table").annotate(Count("player")))
        if len(games) != limit or sum(count > 1 for count in people.values()) >= most:
            break
    return sorted(codes, key=lambda code: people.get(code, 0) < 2)[:most]


def _players_at(presence: Presence, state: TableState) -> set[str]:
    """Who is connected to a game in progress, and has neither resigned nor been marked away."""
    playing = {str(seat.player_id) for seat in state.people if state.mover and not seat.away_since}
    return playing & presence.visitors(state.table.code)


def _states(codes: list[str]) -> list[TableState]:
    states = states_of(Table.objects.filter(code__in=codes), seats_only=True)
    return sorted(states, key=lambda state: codes.index(state.table.code))


def card_of(state: TableState) -> shapes.Card:
    """The little of a table that a list shows."""
    table, game = state.table, state.game
    return {
        "code": table.code,
        "status": cast(shapes.Status, table.status),
        "rules": rules_in_a_lazy_line(state.rules),
        "max_seats": table.max_seats,
        "decision_seconds": table.decision_seconds,
        "mover": state.mover.number if state.mover else None,
        "seats": [
            {
                "name": seat.name,
                "colour": seat.colour,
                "avatar": seat.avatar,
                "bot": seat.bot or None,
                "score": game.standings[number].score if game else 0,
            }
            for number, seat in enumerate(state.seats)
        ],
    }
