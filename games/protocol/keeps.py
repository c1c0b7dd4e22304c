"""Keeps and moves as clients see them."""

from collections import Counter
from functools import lru_cache

from games.engine import Bank, Combination, Keep, Move, Roll
from games.protocol import shapes


@lru_cache(maxsize=4096)
def keep_json(keep: Keep) -> shapes.Keep:
    """Shared between callers, so copy it before changing it."""
    parts = "+".join(part_code(part, times) for part, times in Counter(keep.reading).items())
    return {"dice": list(keep.dice), "points": keep.points, "name": keep.name, "parts": parts}


def part_code(part: Combination, times: int = 1) -> str:
    match part.kind:
        case "single":
            return f"{times}x{part.dice[0]}"
        case "triple" | "multiple":
            return "+".join([f"{len(part.dice)}x{part.dice[0]}"] * times)
        case "short_straight":
            return "low_straight" if part.dice[0] == 1 else "high_straight"
    return part.kind


def move_json(move: Move) -> shapes.Move:
    if isinstance(move, Roll) and move.piggyback:
        return {"type": "roll", "keep": [], "piggyback": True}
    return {"type": "bank" if isinstance(move, Bank) else "roll", "keep": list(move.keep)}
