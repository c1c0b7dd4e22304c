"""Whole games with fair dice, as the records that a site would give."""

from games.engine import (
    CLASSIC,
    FairDice,
    apply,
    commitment_to,
    legal_moves,
    start,
)
from games.engine.records.first_release import as_first_released

SECRET = bytes(range(32))
SEEDS = ["aa" * 16, "", "bb" * 16]
# Each a short game that 0.1.0 could not have played.
LATER_RULES = {
    name: {"target": 2000} | fields
    for name, fields in {
        "five_dice": {"dice_count": 5},
        "full_house": {"full_house": 1500},
        "short_straights": {"short_straights": True, "low_straight": 1000, "high_straight": 1000},
        "flat": {"multiples": "flat", "four_of_a_kind": 0, "six_of_a_kind": 8000},
        "plus_1000": {"multiples": "plus_1000"},
        "wider_ranges": {"opening": 1050, "three_pairs": 10000},
        "forced_hot_dice": {"must_roll_hot_dice": True},
        "piggyback": {"piggyback": True},
        "equal_turns": {"ending": "equal_turns"},
        "exact": {"ending": "exact"},
        "rounds": {"ending": "rounds", "rounds": 4},
    }.items()
}


def first_choice(game):
    """Any offer, or else the richest bank, or else the richest roll."""
    return legal_moves(game)[-1 if game.turn.offer else 0]


def record_of_a_game(rules=CLASSIC, interruptions=None, first=None, seeds=SEEDS):
    """From the published secret and seeds. `interruptions` are actions, by move number."""
    dice = FairDice(SECRET, seeds)
    game, events = start(rules, len(seeds), dice.first_seat() if first is None else first)
    moves = 0
    while game.turn:
        game, more = apply(game, (interruptions or {}).get(moves) or first_choice(game), dice)
        events += more
        moves += 1
    places = {} if game.winner is None else {s: n for n, s in enumerate(game.ranking(), 1)}
    first_rules = as_first_released(rules)
    return {
        "format": 1 if first_rules else 2,
        "code": "K7M2QX9D",
        "rules": first_rules or rules.to_json(),
        "seats": [
            {"seat": seat, "name": f"Zoë {seat}", "score": each.score, "place": places.get(seat)}
            for seat, each in enumerate(game.standings)
        ],
        "winner": game.winner,
        "commitment": commitment_to(SECRET),
        "seeds": list(seeds),
        "first": first,
        "secret": SECRET.hex(),
        "events": [event | {"n": n} for n, event in enumerate(events)],
    }


def nth(record, kind, index):
    return [event for event in record["events"] if event["type"] == kind][index]
