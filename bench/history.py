"""Filling a database with finished games, far faster than they could be played."""

from collections.abc import Sequence
from copy import copy
from datetime import timedelta
from random import Random
from uuid import uuid4

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from farkelsite.accounts.models import Player
from games.careers.results import record_results
from games.engine import CLASSIC
from games.models import Career, DailyGame, Day, Rating, Result, Rivalry, Seat, Table
from games.models.rating import Tier
from games.process import Process
from games.tables.codes import new_code
from games.tables.commands.base import Command
from games.tables.commands.before_play import Sit
from games.tables.commands.from_accounts import Withdraw
from games.tables.draft import Draft, Sender
from games.tables.edits import playing
from games.tables.opening import open_quick_table, open_table
from games.tables.setup import Setup
from games.tables.state import TableState
from games.tables.storage.loading import load
from games.tournaments import entries, organising

GAMES_A_PLAYER = 10
LIVE_TABLES = 30
ENTRANTS = 32
_BATCH = 2000


class StartNow(Command):
    def edit(self, draft: Draft) -> None:
        playing.start(draft)


class History:
    """A site whose players grow in number with its games. Two regulars play a tenth of them."""

    def __init__(self) -> None:
        self.regulars = [Player.objects.create_user(name) for name in ("Ada", "Ben")]
        self._others: list[Player] = []
        self._random = Random(0)
        self._tables = Process(threaded=False).make_current().tables
        code = self._start_match(self.regulars)
        self._tables.change_and_wait(code, Withdraw(self.regulars[1]))
        record_results.run(self._tables, code=code)
        self._pattern, self._games = load(code), 1
        self._results = list(Result.objects.order_by("seat"))
        self._open_live_tables()
        self.today = Day.objects.create(date=timezone.now().date(), secret="0" * 64)
        self.tournament = self._start_tournament()

    def grow_to(self, games: int) -> None:
        self.add_players(games // GAMES_A_PLAYER - len(self._others))
        while self._games < games:
            self.add_games(min(_BATCH, games - self._games))
        counts = Result.objects.values_list("player").annotate(Count("pk"))
        Career.objects.all().delete()
        Career.objects.bulk_create(Career(pk=pk, games=n, finished=n) for pk, n in counts)
        self._play_today()

    def _play_today(self) -> None:
        """Everyone has finished today's game. The list reads nothing of its table."""
        waiting = self._others[DailyGame.objects.count() :]
        free = Table.objects.exclude(pk__in=DailyGame.objects.values("table"))
        played = {"day": self.today, "started_at": timezone.now(), "counts": True}
        DailyGame.objects.bulk_create(
            DailyGame(
                player=player,
                table_id=code,
                score=50 * self._random.randrange(160),
                given_up=self._random.uniform(0, 2000),
                **played,
            )
            for player, code in zip(waiting, free.values_list("code", flat=True), strict=False)
        )

    def _start_tournament(self) -> str:
        organiser, now = Player.objects.create_guest("Olga"), self._tables.clock.read()
        code = organising.create(organiser, organising.Plan("Club night", CLASSIC), now, "").code
        for number in range(ENTRANTS):
            entries.join(code, Player.objects.create_guest(f"Entrant {number}"), now)
        organising.start(self._tables, code, organiser)
        return code

    def start_games_over_days(self, player: Player, count: int) -> None:
        """Against different people, with a line of chat in each."""
        for other in self._random.sample(self._others, count):
            state = self._start_over_days(player, other)
            said = {"name": other.name, "channel": "players", "text": "Your go"}
            other.chat.create(
                table=state.table, command_key=uuid4(), created_at=timezone.now(), **said
            )

    @transaction.atomic
    def add_idle_games(self, count: int) -> None:
        """Over days, between people other than the regulars."""
        pattern, tables, seats = self._start_over_days(*self._others[:2]), [], []
        for _ in range(count - 1):
            tables.append(table := copy(pattern.table))
            table.code = new_code()
            players = self._random.sample(self._others, 2)
            for player, seat in zip(players, map(copy, pattern.seats), strict=True):
                seat.pk, seat.table_id, seat.player_id = None, table.code, player.pk
                seats.append(seat)
        Table.objects.bulk_create(tables, _BATCH)
        Seat.objects.bulk_create(seats, _BATCH)

    def _start_over_days(self, host: Player, other: Player) -> TableState:
        setup = Setup(max_seats=2, kind="days", turn_days=3)
        code = open_table(host, setup, self._tables.clock.read()).table.code
        self._tables.change_and_wait(code, Sit(type="sit", id="sit"), Sender(other))
        self._tables.change_and_wait(code, StartNow())
        return load(code)

    def _open_live_tables(self) -> None:
        guests = [Player.objects.create_guest(f"Guest {n}") for n in range(2 * LIVE_TABLES)]
        pairs = [self.regulars, *zip(guests[::2], guests[1::2], strict=True)]
        for pair in pairs[: LIVE_TABLES // 2]:
            self._start_match(pair)
        for host, _ in pairs[LIVE_TABLES // 2 : LIVE_TABLES]:
            open_table(host, Setup(public=True), self._tables.clock.read())

    def _start_match(self, players: Sequence[Player]) -> str:
        code = open_quick_table(players, self._tables.clock.read()).table.code
        self._tables.change_and_wait(code, StartNow())
        return code

    def add_players(self, count: int) -> None:
        names = [f"player{len(self._others) + n}" for n in range(count)]
        new = [Player(name=n, name_key=n, username=n, username_key=n) for n in names]
        self._others += Player.objects.bulk_create(new)
        Rating.objects.bulk_create(
            Rating(player=player, mu=self._random.gauss(1500, 80), games=20, tier=Tier.SETTLED)
            for player in new
        )
        Rivalry.objects.bulk_create(
            Rivalry(player=regular, rival=player) for player in new for regular in self.regulars
        )

    @transaction.atomic
    def add_games(self, count: int) -> None:
        tables, seats, results = [], [], []
        for number in range(self._games, self._games + count):
            tables.append(table := copy(self._pattern.table))
            table.code = new_code()
            table.created_at = table.ended_at = timezone.now() - timedelta(minutes=number)
            players = self._random.sample(self._others, 2) if number % 10 else self.regulars
            for player, seat, result in zip(
                players, map(copy, self._pattern.seats), map(copy, self._results), strict=True
            ):
                for row in (seat, result):
                    row.pk, row.table_id, row.player_id = None, table.code, player.pk
                seat.name, result.ended_at = player.name, table.ended_at
                seats.append(seat)
                results.append(result)
        Table.objects.bulk_create(tables)
        Seat.objects.bulk_create(seats)
        Result.objects.bulk_create(results)
        self._games += count
