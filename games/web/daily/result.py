"""A finished daily game, with its luck and its skill apart."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from farkelsite.config.addresses import site_url
from games.daily import results, standings, streaks
from games.models import DailyGame
from games.strategy.reviewing.verdicts import POINTS
from games.tables.output.records import events_of
from games.tables.storage.loading import load
from games.wording.reviews import review_in_words

Grade = Literal["best", "close", "costly"]

# By choices alone. A turn's points, or its farkel, would tell a friend about the dice.
_SQUARES: dict[Grade, str] = {"best": "🟩", "close": "🟨", "costly": "🟥"}
_COSTLY_FROM = 50


@dataclass
class PlayedTurn:
    # None for a farkel.
    banked: int | None
    given_up: float = 0

    @property
    def grade(self) -> Grade:
        if self.given_up < POINTS.worth_showing:
            return "best"
        return "close" if self.given_up < _COSTLY_FROM else "costly"


class Slip(NamedTuple):
    cost: float
    turn: int
    points: int
    dice: list[int]
    played: str
    best: str


def result_of(request: HttpRequest, game: DailyGame, finished: Collection[date]) -> dict[str, Any]:
    state = load(game.table_id)
    codes = results.review_of(game, state)
    ends = [event for event in events_of(state.table) if event["type"] in ("banked", "farkel")]
    turns = [PlayedTurn(end["points"] if end["type"] == "banked" else None) for end in ends]
    slips = []
    in_words = review_in_words(state.rules, codes)["seats"][0]["decisions"]
    for made, words in zip(codes["seats"][0]["decisions"], in_words, strict=True):
        if (cost := made.get("cost", 0)) >= POINTS.worth_showing:
            number = bisect_left(ends, made["n"], key=lambda end: end["n"])
            turns[number].given_up += cost
            slips.append(
                Slip(cost, number + 1, made["points"], made["dice"], words["played"], words["best"])
            )
    result = {
        "par": results.par_of(state.table.secret),
        "usual_par": codes["seats"][0]["start"],
        "turns": turns,
        "costly_from": _COSTLY_FROM,
        "slips": sorted(slips, key=lambda slip: -slip.cost),
        "worth_trying_again": any(POINTS.is_costly(slip.cost) for slip in slips),
    }
    if game.counts:
        shared = {
            "game": game,
            "squares": "".join(_SQUARES[turn.grade] for turn in turns),
            "streak": streaks.streak(finished, game.day_id, still_open=False),
        }
        result |= {
            "standing": standings.standing_of(game),
            "share_text": render_to_string("daily/share.txt", shared).strip(),
            "share_url": site_url(request) + reverse("daily"),
        }
    return result
