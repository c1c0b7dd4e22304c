"""A stored review's decisions, in words. `summaries` has what it all comes to."""

from typing import Any

from games.engine import Bank, Keep, Move, Offer, Roll, Rules, Turn
from games.strategy.reviewing.bad_habits import Choice
from games.strategy.reviewing.verdicts import CHANCE, POINTS, Unit
from games.wording.moves import describe, what_follows, why_better

Json = dict[str, Any]


def review_in_words(rules: Rules, codes: Json) -> Json:
    """From what `games.analysis.review_format.as_codes` gave."""
    unit = unit_of(codes)
    seats = [_seat(rules, seat, unit) for seat in codes["seats"]]
    return {"unit": unit.name, "exact": codes["exact"], "chances": codes["chances"], "seats": seats}


def unit_of(codes: Json) -> Unit:
    # Reviews stored by 0.1.0 have no unit.
    return POINTS if codes.get("unit") == POINTS.name else CHANCE


def choice_in(rules: Rules, seat: int, made: Json) -> Choice:
    offer = Offer(*made["offer"]) if "offer" in made else None
    tray = (Keep((), made["points"], ()),)
    turn = Turn(seat, tuple(made["dice"]), tray, rules.dice_count, offer)
    played, best = (
        _move(seat, *move) for move in (made["played"], made.get("best") or made["played"])
    )
    return Choice(made["n"], turn, played, best, made.get("cost", 0.0))


def _seat(rules: Rules, seat: Json, unit: Unit) -> Json:
    decisions = {
        made["n"]: _decision(rules, seat["seat"], made, unit) for made in seat["decisions"]
    }
    return {name: value for name, value in seat.items() if name != "verdict"} | {
        "decisions": list(decisions.values()),
        "costliest": [decisions[n] for n in seat["costliest"]],
    }


def _decision(rules: Rules, seat: int, made: Json, unit: Unit) -> Json:
    n, turn, played, best, cost = choice_in(rules, seat, made)
    worded = {
        "n": n,
        "played": describe(rules, turn, played),
        "best": describe(rules, turn, best),
        "reason": None,
        "cost": cost,
        "mark": made.get("mark"),
    }
    if not (worths := made.get("chances")):
        return worded
    return worded | {
        "reason": why_better(
            rules, turn, best, played, worths, made.get("ceiling"), unit is POINTS
        ),
        "pictured": {
            "dice": turn.dice,
            "played": {"keep": played.keep, "then": what_follows(rules, turn, played)},
            "best": {"keep": best.keep, "then": what_follows(rules, turn, best)},
        },
    }


def _move(seat: int, kind: str, keep: list[int], piggyback: bool = False) -> Move:
    return Bank(seat, tuple(keep)) if kind == "bank" else Roll(seat, tuple(keep), piggyback)
