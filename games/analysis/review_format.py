"""A review as it is stored: codes and numbers, which `games.wording.reviews` puts into words."""

from typing import Any

from games.protocol.keeps import move_json
from games.strategy.reviewing.review import Decision, Review, SeatReview
from games.strategy.reviewing.verdicts import Unit

# Raise it when a review that is stored already would be misread.
FORMAT = 1
_PLACES = 4
# Practice works a cost out afresh, and rounding twice would show a different figure.
_COST_PLACES = 7


def as_codes(review: Review) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "unit": review.unit.name,
        "exact": review.exact,
        "chances": [[round(c, _PLACES) for c in moment.by_seat] for moment in review.moments],
        "seats": [_seat(seat, review.unit) for seat in review.seats],
    }


def _seat(seat: SeatReview, unit: Unit) -> dict[str, Any]:
    figures = ("start", "luck", "errors", "gifts", "other", "result")
    return {name: round(getattr(seat, name), _COST_PLACES) for name in figures} | {
        "seat": seat.seat,
        "verdict": list(seat.verdict),
        "decisions": [_decision(decision, unit) for decision in seat.decisions],
        "costliest": [decision.n for decision in seat.costliest],
    }


def _decision(made: Decision, unit: Unit) -> dict[str, Any]:
    """A move is `[type, keep]`, and then `true` if it takes an offer. Most are the best."""
    played, best = (list(move_json(move).values()) for move in (made.played, made.best))
    codes = {"n": made.n, "dice": [*made.turn.dice], "points": made.turn.points, "played": played}
    if made.turn.offer:
        codes["offer"] = list(made.turn.offer)
    if made.ceiling:
        codes["ceiling"] = made.ceiling
    if best != played:
        codes |= {"best": best, "cost": round(made.cost, _COST_PLACES), "mark": made.mark}
    if made.cost >= unit.worth_showing:
        # Not rounded, since a sentence shows as many places as it takes to tell them apart.
        codes["chances"] = [made.best_chance, made.best_chance - made.cost]
    return codes
