"""The tournaments' routes. Each returns the tournament."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from pydantic import AwareDatetime, Field

from farkelsite.accounts.models import Player
from farkelsite.http.limits import address_of
from farkelsite.text import clean_name
from games.api import bodies
from games.api.auth import SIGNED_IN, caller, signed_in
from games.api.replies import Api
from games.models import Tournament
from games.process import Process
from games.protocol import shapes
from games.protocol.refusals import BadMessage
from games.tables.codes import read_code
from games.tables.setup import DECISION_SECONDS_RANGE
from games.tournaments import entries, organising
from games.tournaments.finding import find
from games.tournaments.organising import ROUNDS, TABLE_SIZES, Plan
from games.tournaments.snapshots import snapshot_of

_Seconds = Annotated[int, Field(ge=DECISION_SECONDS_RANGE[0], le=DECISION_SECONDS_RANGE[1])]


class NewTournament(bodies.WithRules):
    name: str
    table_size: int = Field(Plan.table_size, ge=TABLE_SIZES[0], le=TABLE_SIZES[-1])
    rounds: int = Field(Plan.rounds, ge=ROUNDS[0], le=ROUNDS[-1])
    decision_seconds: _Seconds | None = Field(Plan.decision_seconds, description="Not for a pad.")
    kind: Literal["live", "pad"] = "live"
    public: bool = False
    starts_at: Annotated[AwareDatetime, Field(strict=False)] | None = None

    def plan(self) -> Plan:
        if self.kind == "live" and self.decision_seconds is None:
            raise BadMessage("decision_seconds: A live tournament's tables have a clock.")
        with _field("starts_at"):
            if self.starts_at:
                organising.check_start(self.starts_at)
        with _field("name"):
            name = organising.clean_title(self.name)
        chosen = (self.table_size, self.rounds, self.decision_seconds, self.kind == "pad")
        return Plan(name, self.rule_set(), *chosen, self.public, self.starts_at)


class OneEntrant(bodies.Body):
    id: int = Field(ge=0, lt=2**63, description="From the standings.")


class OneTable(bodies.Body):
    table: str = Field(description="Its code.")


def create_tournament(request: HttpRequest, body: NewTournament) -> shapes.Tournament:
    """The caller organises it, and plays only by joining."""
    now = Process.current().clock.read()
    return _reply(organising.create(signed_in(request), body.plan(), now, address_of(request)).code)


def get_tournament(request: HttpRequest, code: str) -> shapes.Tournament:
    tournament = find(code, address_of(request), caller(request))
    return snapshot_of(tournament, Process.current().clock.read())


def join(request: HttpRequest, code: str) -> shapes.Tournament:
    """From the next round on. It is also how someone who left, or missed a game, comes back."""
    code, player = _ask(request, code)
    entries.join(code, player, Process.current().clock.read())
    return _reply(code)


def leave(request: HttpRequest, code: str) -> shapes.Tournament:
    """From the next round on. The caller keeps their points."""
    code, player = _ask(request, code)
    entries.leave(code, player)
    return _reply(code)


def start(request: HttpRequest, code: str) -> shapes.Tournament:
    """The organiser seats the first round or, between two, the next."""
    code, player = _ask(request, code)
    organising.start(Process.current().tables, code, player)
    return _reply(code)


def pause(request: HttpRequest, code: str) -> shapes.Tournament:
    """The organiser holds back the next round. Games in play go on."""
    code, player = _ask(request, code)
    organising.set_paused(Process.current().tables, code, player, paused=True)
    return _reply(code)


def resume(request: HttpRequest, code: str) -> shapes.Tournament:
    code, player = _ask(request, code)
    organising.set_paused(Process.current().tables, code, player, paused=False)
    return _reply(code)


def add(request: HttpRequest, code: str, body: bodies.NewGuest) -> shapes.Tournament:
    """The organiser of a `pad` tournament enters someone who has no device."""
    code, player = _ask(request, code)
    with _field("name"):
        name = clean_name(body.name)
    organising.add(code, player, name, address_of(request))
    return _reply(code)


def remove(request: HttpRequest, code: str, body: OneEntrant) -> shapes.Tournament:
    """The organiser takes someone out of the standings and any game in play, for good."""
    code, player = _ask(request, code)
    organising.remove(Process.current().tables, code, player, body.id)
    return _reply(code)


def end_table(request: HttpRequest, code: str, body: OneTable) -> shapes.Tournament:
    """The organiser ends a game, which is placed by its scores."""
    code, player = _ask(request, code)
    organising.end_table(Process.current().tables, code, player, read_code(body.table) or "")
    return _reply(code)


def finish(request: HttpRequest, code: str) -> shapes.Tournament:
    """The organiser ends it now, and any game in play with it."""
    code, player = _ask(request, code)
    organising.finish(Process.current().tables, code, player)
    return _reply(code)


def add_routes(api: Api) -> None:
    api.route("POST /tournaments", 401, 403, auth=SIGNED_IN)(create_tournament)
    api.route("GET /tournaments/{code}", 401, 404)(get_tournament)
    for view in (join, leave, start, pause, resume, add, remove, end_table, finish):
        line = f"POST /tournaments/{{code}}/{view.__name__}"
        api.route(line, 401, 403, 404, 409, auth=SIGNED_IN)(view)


def _ask(request: HttpRequest, typed: str) -> tuple[str, Player]:
    player = signed_in(request)
    return find(typed, address_of(request), player).code, player


def _reply(code: str) -> shapes.Tournament:
    return snapshot_of(Tournament.objects.get(code=code), Process.current().clock.read())


@contextmanager
def _field(name: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as problem:
        raise BadMessage(f"{name}: {problem.messages[0]}") from None
