"""What an organiser can do. Each raises a `Refusal`, and is called in no transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from farkelsite.accounts.models import Player
from farkelsite.text import clean_line
from games.engine import Rules, WrongStatus
from games.engine.refusals import WrongKind
from games.models import Entrant, Status, Tournament
from games.models.tournament import TOURNAMENT_NAME_LENGTH
from games.players.guests import NEW_GUESTS
from games.protocol.refusals import NoSuchPlayer, NotFound, NotHost, TooFewPlayers, Why
from games.runtime.quota import Quota
from games.runtime.site_clock import Now
from games.tables.changes import Tables
from games.tables.codes import new_code
from games.tables.commands.from_the_site import EndByOrganiser
from games.tournaments import entries, progress, rounds

NEW_TOURNAMENTS = Quota(
    "tournaments",
    20,
    seconds=3600,
    too_many=gettext_noop("Too many tournaments from your network."),
)
TABLE_SIZES = range(2, 7)
ROUNDS = range(1, 11)
_FARTHEST_START = timedelta(days=365)
# Time for people to come back before the next round. Scaled by FARKEL_PACE.
_AFTER_A_PAUSE = timedelta(seconds=15)


@dataclass(frozen=True)
class Plan:
    name: str
    rules: Rules
    table_size: int = 4
    rounds: int = 3
    decision_seconds: int | None = 30
    real_dice: bool = False
    public: bool = False
    starts_at: datetime | None = None


def clean_title(name: str) -> str:
    """Raises `ValidationError`, as does `check_start`."""
    return clean_line(name, "name", TOURNAMENT_NAME_LENGTH)


def check_start(starts_at: datetime) -> None:
    if not timezone.now() < starts_at <= timezone.now() + _FARTHEST_START:
        raise ValidationError(gettext("Choose a time in the coming year."))


@transaction.atomic
def create(organiser: Player, plan: Plan, now: Now, address: str) -> Tournament:
    NEW_TOURNAMENTS.spend(address)
    clock = None if plan.real_dice else plan.decision_seconds
    fields = vars(plan) | {"rules": plan.rules.to_json(), "decision_seconds": clock}
    fields |= {"created_at": now.wall, "changed_at": now.wall}
    tournament = Tournament.objects.create(code=new_code(), organiser=organiser, **fields)
    progress.set_alarm(tournament, now)
    return tournament


def start(tables: Tables, code: str, organiser: Player) -> None:
    """Seat the first round or, between two, the next."""
    progress.advance(tables, _theirs(Tournament.objects.get(code=code), organiser).code)
    rounds.search_ahead(Tournament.objects.get(code=code))
    now = tables.clock.read()
    with _editing(code, organiser) as tournament:
        progress.catch_up(tournament, now)
        entries.require_open(tournament)
        if tournament.round and not tournament.between_rounds:
            raise WrongStatus(Why.round_in_play)
        if not rounds.next_tables(tournament):
            raise TooFewPlayers(Why.too_few_entrants)
        progress.seat_next_round(tournament, now)


def set_paused(tables: Tables, code: str, organiser: Player, *, paused: bool) -> None:
    """Games in play go on. No round is seated by itself until it is resumed."""
    now = tables.clock.read()
    with _editing(code, organiser) as tournament:
        if tournament.paused == paused:
            return
        tournament.paused = paused
        if tournament.between_rounds:
            tournament.next_round_at = now.site + _AFTER_A_PAUSE * settings.PACE
        tournament.save_new_version()
        progress.advance_tournament.enqueue(code=code)


def add(code: str, organiser: Player, name: str, address: str) -> None:
    """Enter someone who has no device, as a guest whom no browser knows."""
    with _editing(code, organiser) as tournament:
        if not tournament.real_dice:
            raise WrongKind(Why.real_dice_only)
        NEW_GUESTS.spend(address)
        entries.enter(tournament, Player.objects.create_guest(name))


def remove(tables: Tables, code: str, organiser: Player, entrant_id: int) -> None:
    """They leave the standings and any game in play, and can't join again."""
    with _editing(code, organiser) as tournament:
        entrant = tournament.entrants.filter(pk=entrant_id).first()
        if entrant is None:
            raise NoSuchPlayer(Why.not_entered)
        entrant.state = Entrant.State.REMOVED
        entrant.save()
        tournament.save_new_version()
        progress.advance_tournament.enqueue(code=code)
    progress.advance(tables, code)


def end_table(tables: Tables, code: str, organiser: Player, table: str) -> None:
    """End a game early. Its seats are placed by their scores."""
    tournament = _theirs(Tournament.objects.get(code=code), organiser)
    if not tournament.tables.filter(code=table).exists():
        raise NotFound(Why.not_in_round)
    tables.change_and_wait(table, EndByOrganiser())
    progress.advance(tables, code)


def finish(tables: Tables, code: str, organiser: Player) -> None:
    """End it now, placing any game by its scores. Before the start, that calls it off."""
    _theirs(Tournament.objects.get(code=code), organiser)
    close(tables, code, Status.FINISHED)


def close(tables: Tables, code: str, status: Status) -> None:
    """End it as `FINISHED` or, for the operator, as `ABANDONED`, which has no winner."""
    with transaction.atomic():
        tournament = Tournament.objects.locked(code)
        if tournament.is_over:
            return
        tournament.closing_as = status
        tournament.save_new_version()
        progress.advance_tournament.enqueue(code=code)
    progress.advance(tables, code)


def _theirs(tournament: Tournament, player: Player) -> Tournament:
    if tournament.organiser_id != player.pk:
        raise NotHost(Why.not_organiser)
    return tournament


@contextmanager
def _editing(code: str, organiser: Player) -> Iterator[Tournament]:
    with transaction.atomic():
        tournament = _theirs(Tournament.objects.locked(code), organiser)
        entries.require_open(tournament)
        yield tournament
