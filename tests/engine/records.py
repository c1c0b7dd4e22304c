"""Whole games with fair dice, as the records that a site would give."""

from games.engine import (
    CLASSIC,
    FairDice,
    apply,
    commitment_to,
    legal_moves,
    start,
)

SECRET = bytes(range(32))
SEEDS = ["aa" * 16, "", "bb" * 16]


def record_of_a_game(rules=CLASSIC, interruptions=None, first=None):
    """From the published secret and seeds. `interruptions` are actions, by move number."""
    dice = FairDice(SECRET, SEEDS)
    game, events = start(rules, len(SEEDS), dice.first_seat() if first is None else first)
    moves = 0
    while game.turn:
        game, more = apply(game, (interruptions or {}).get(moves) or legal_moves(game)[0], dice)
        events += more
        moves += 1
    places = {} if game.winner is None else {s: n for n, s in enumerate(game.ranking(), 1)}
    return {
        "format": 1,
        "code": "K7M2QX9D",
        "rules": rules.to_json(),
        "seats": [
            {"seat": seat, "name": f"Zoë {seat}", "score": each.score, "place": places.get(seat)}
            for seat, each in enumerate(game.standings)
        ],
        "winner": game.winner,
        "commitment": commitment_to(SECRET),
        "seeds": list(SEEDS),
        "first": first,
        "secret": SECRET.hex(),
        "events": [event | {"n": n} for n, event in enumerate(events)],
    }


def nth(record, kind, index):
    return [event for event in record["events"] if event["type"] == kind][index]
