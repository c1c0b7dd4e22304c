"""The daily game worked out from docs/rules.md and docs/dice.md, with none of the site's code."""

import hashlib
import hmac
from collections import Counter
from functools import cache
from itertools import combinations, pairwise, product

# No turn gets here often enough to matter.
ALWAYS_BANK = 30_000


def roll(secret, turn, number, dice):
    message = f"farkel-v1|{hashlib.sha256(b'').hexdigest()}|0|{turn}|{number}|0"
    digest = hmac.digest(bytes.fromhex(secret), message.encode(), "sha256")
    return tuple(byte % 6 + 1 for byte in digest if byte < 252)[:dice]


def points_for(keep):
    counts = Counter(keep)
    if len(counts) == 6:
        return 1000
    by_face = [
        (1000 if face == 1 else 100 * face) * 2 ** (n - 3)
        if n >= 3
        else n * {1: 100, 5: 50}.get(face, 0)
        for face, n in counts.items()
    ]
    pairs = 750 if sorted(counts.values()) == [2, 2, 2] else 0
    return max(pairs, sum(by_face) if all(by_face) else 0)


@cache
def keeps(dice):
    """As (points, dice to roll next)."""
    picks = {pick for n in range(len(dice)) for pick in combinations(sorted(dice), n + 1)}
    return frozenset((points_for(p), len(dice) - len(p) or 6) for p in picks if points_for(p))


@cache
def _rolls(dice):
    return Counter(keeps(tuple(sorted(faces))) for faces in product(range(1, 7), repeat=dice))


@cache
def _worths():
    worths = {}
    for total, dice in product(reversed(range(0, ALWAYS_BANK, 50)), range(1, 7)):
        best = (
            ways * max((max(total + p, worths.get((total + p, n), 0)) for p, n in kept), default=0)
            for kept, ways in _rolls(dice).items()
        )
        worths[total, dice] = sum(best) / 6**dice
    return worths


def moves(total, dice):
    """Each as (expected points, the turn's total, dice to roll or None to bank)."""
    for points, left in keeps(dice):
        yield total + points, total + points, None
        yield _worths()[total + points, left], total + points, left


def par(secret):
    score = 0
    for turn in range(10):
        total, dice, number = 0, 6, 0
        while dice:
            choices = moves(total, roll(secret, turn, number, dice))
            _, total, dice = max(choices, key=lambda move: move[0], default=(0, 0, None))
            number += 1
        score += total
    return score


def given_up(events):
    lost, total, dice = 0, 0, ()
    for event, following in pairwise(events):
        if event["type"] == "rolled":
            dice = tuple(event["dice"])
        elif event["type"] == "kept":
            best = max(worth for worth, _, _ in moves(total, dice))
            total += points_for(event["dice"])
            left = len(dice) - len(event["dice"]) or 6
            lost += best - (total if following["type"] == "banked" else _worths()[total, left])
        elif event["type"] in ("banked", "farkel"):
            total = 0
    return lost
