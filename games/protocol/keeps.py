"""Keeps and moves as clients see them."""

from functools import lru_cache

from games.engine import Bank, Keep, Move, Roll
from games.engine.combinations import reading_code
from games.protocol import shapes


@lru_cache(maxsize=4096)
def keep_json(keep: Keep) -> shapes.Keep:
    """Shared between callers, so copy it before changing it."""
    parts = reading_code(keep.reading)
    return {"dice": list(keep.dice), "points": keep.points, "name": keep.name, "parts": parts}


def move_json(move: Move) -> shapes.Move:
    if isinstance(move, Roll) and move.piggyback:
        return {"type": "roll", "keep": [], "piggyback": True}
    return {"type": "bank" if isinstance(move, Bank) else "roll", "keep": list(move.keep)}
