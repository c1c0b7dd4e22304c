"""What the routes take."""

from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import HttpRequest
from ninja.parser import Parser
from pydantic import BaseModel, Field

from games.engine import MAX_SEATS, MIN_SEATS, Game, Offer, Rules, make_rules
from games.engine.game import fewest_seats
from games.protocol.json_input import check_depth, read_object
from games.protocol.refusals import BadMessage, Why
from games.strategy.hypothetical import game_at
from games.tables.commands.in_play import Face
from games.tables.durations import TURN_DAYS
from games.tables.kinds.base import KINDS
from games.tables.setup import DECISION_SECONDS_RANGE, Setup, TurnDays

_LEAST_SECONDS, _MOST_SECONDS = DECISION_SECONDS_RANGE
_NO_PLACE_FOR = {
    "live": ("turn_days",),
    "days": ("public", "decision_seconds"),
    "pad": ("public", "decision_seconds", "turn_days", "coach"),
}


class JsonParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        data = read_object(request.body)
        check_depth(data)
        return data


class Body(BaseModel, strict=True, extra="forbid"):
    """A misspelt field is refused, since ignoring it would quietly give another game."""


class NewGuest(Body):
    name: str


class WithRules(Body):
    preset: str | None = "classic"
    rules: dict[str, Any] | None = None

    def rule_set(self) -> Rules:
        return make_rules("classic" if self.preset is None else self.preset, self.rules)


class NewTable(WithRules):
    kind: Literal["live", "days", "pad"] = "live"
    max_seats: int = Field(MAX_SEATS, ge=1, le=MAX_SEATS, description="Over days, 2 unless given.")
    public: bool = False
    decision_seconds: Annotated[int, Field(ge=_LEAST_SECONDS, le=_MOST_SECONDS)] | None = None
    turn_days: TurnDays | None = Field(None, description="Over days, 3 unless given.")
    coach: bool = False
    invite: list[Annotated[UUID, Field(strict=False)]] = Field(
        [], max_length=MAX_SEATS - 1, description="Player ids, to hold seats for."
    )

    def invited(self) -> list[UUID]:
        ids = list(dict.fromkeys(self.invite))
        if len(ids) >= self.setup().max_seats:
            raise BadMessage("invite: With the caller, they are more than max_seats.")
        return ids

    def setup(self) -> Setup:
        rules = self.rule_set()
        if self.max_seats < fewest_seats(rules):
            raise BadMessage(f"max_seats: {Why.not_for_one.value}")
        for field in _NO_PLACE_FOR[self.kind]:
            if getattr(self, field):
                raise BadMessage(f'{field}: Leave it out where the kind is "{self.kind}".')
        chosen = (self.public, self.decision_seconds, self.coach, self.kind)
        if KINDS[self.kind].played_together:
            return Setup(rules, self.max_seats, *chosen)
        seats = self.max_seats if "max_seats" in self.model_fields_set else MIN_SEATS
        return Setup(rules, seats, *chosen, self.turn_days or TURN_DAYS)


class Roll(WithRules):
    dice: Annotated[list[Face], Field(min_length=1, max_length=6)]


class OfferMade(Body):
    points: int
    dice: int = Field(description="How many are left to roll.")


class Position(WithRules):
    scores: list[int] = Field(description="The mover's, then the others' in playing order.")
    turn_points: int = Field(0, description="Kept earlier in this turn.")
    dice: list[Face] = Field([], description="The roll on the table; none at the start of a turn.")
    round: int | None = Field(None, description="From 1, where the ending is `rounds`.")
    first: int | None = Field(None, description="Who began the game: a place in `scores`, from 0.")
    offer: OfferMade | None = Field(None, description="Under `piggyback`, before the first roll.")

    def game(self) -> Game:
        offer = Offer(self.offer.points, self.offer.dice) if self.offer else None
        position = self.rule_set(), self.scores, self.turn_points, self.dice
        return game_at(*position, in_round=self.round, first=self.first, offer=offer)


class Paging(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000)


class Since(BaseModel):
    first: int = Field(0, alias="from", ge=0)


class OnDate(BaseModel):
    date: str = Field(description="YYYY-MM-DD")
