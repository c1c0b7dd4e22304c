"""The groups of dice that score under a rule set."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, permutations

from games.engine.dice import FACES, Dice
from games.engine.english import COMBINATIONS, of_a_kind
from games.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Combination:
    """Dice that score together. `kind` is stable; `name` is for people."""

    kind: str
    name: str
    dice: Dice
    points: int


def part_code(part: Combination, times: int = 1) -> str:
    """Such as "straight", or "3x4" for three 4s. Words in any language are made from these."""
    match part.kind:
        case "single":
            return f"{times}x{part.dice[0]}"
        case "triple" | "multiple":
            return "+".join([f"{len(part.dice)}x{part.dice[0]}"] * times)
        case "short_straight":
            return "low_straight" if part.dice[0] == 1 else "high_straight"
    return part.kind


def reading_code(reading: Iterable[Combination]) -> str:
    """Such as "3x4+2x1"."""
    return "+".join(part_code(part, times) for part, times in Counter(reading).items())


@lru_cache(maxsize=256)
def combinations_of(rules: Rules) -> tuple[Combination, ...]:
    """Every combination that is switched on, but for `nothing`, which is the lack of these."""
    every = (*_of_one_face(rules), *_of_several_faces(rules))
    return tuple(c for c in every if c.points and len(c.dice) <= rules.dice_count)


def named(kind: str, dice: Dice, points: int) -> Combination:
    return Combination(kind, COMBINATIONS[kind], dice, points)


def _of_one_face(rules: Rules) -> Iterator[Combination]:
    yield Combination("single", of_a_kind(1, 1), (1,), 100)
    yield Combination("single", of_a_kind(1, 5), (5,), 50)
    for count in range(3, 7):
        for face in FACES:
            kind = "triple" if count == 3 else "multiple"
            points = _points_of_a_kind(rules, face, count)
            yield Combination(kind, of_a_kind(count, face), (face,) * count, points)


def _points_of_a_kind(rules: Rules, face: int, count: int) -> int:
    triple = rules.three_ones if face == 1 else 100 * face
    extra = count - 3
    if not extra:
        return triple
    return {
        "double": triple << extra,
        "add": triple * (extra + 1),
        "flat": (rules.four_of_a_kind, rules.five_of_a_kind, rules.six_of_a_kind)[extra - 1],
        "plus_1000": triple + 1000 * extra,
        "none": 0,
    }[rules.multiples]


def _of_several_faces(rules: Rules) -> Iterator[Combination]:
    if rules.short_straights:
        for name, dice in (("low_straight", (1, 2, 3, 4, 5)), ("high_straight", (2, 3, 4, 5, 6))):
            yield Combination("short_straight", COMBINATIONS[name], dice, getattr(rules, name))
    for a, b in permutations(FACES, 2):
        yield named("full_house", tuple(sorted((a, a, a, b, b))), rules.full_house)
    yield named("straight", tuple(FACES), rules.straight)
    for a, b, c in combinations(FACES, 3):
        yield named("three_pairs", (a, a, b, b, c, c), rules.three_pairs)
    for a, b in permutations(FACES, 2):
        yield named("four_and_pair", tuple(sorted((a, a, a, a, b, b))), rules.four_and_pair)
    for a, b in combinations(FACES, 2):
        yield named("two_triplets", (a, a, a, b, b, b), rules.two_triplets)
