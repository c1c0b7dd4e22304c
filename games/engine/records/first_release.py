"""Rule sets as 0.1.0 knew them, which is how its records and solved tables name them."""

from collections.abc import Mapping
from typing import Any

from games.engine.rules import CLASSIC, Rules, in_effect

_COMBINATION = range(5001)
# Its thirteen fields, in their order, and what each could be.
FIRST_FIELDS: Mapping[str, range | tuple[object, ...]] = {
    "target": range(20001),
    "opening": range(1001),
    "min_bank": range(1001),
    "three_ones": _COMBINATION,
    "multiples": ("double", "add", "flat", "none"),
    "straight": _COMBINATION,
    "short_straights": (False, True),
    "three_pairs": _COMBINATION,
    "four_and_pair": _COMBINATION,
    "two_triplets": _COMBINATION,
    "nothing": _COMBINATION,
    "farkel_penalty": range(1001),
    "ending": ("beat_leader", "last_turn", "sudden"),
}


def as_first_released(rules: Rules) -> dict[str, Any] | None:
    """The thirteen fields, or None if 0.1.0 could not have played these rules."""
    for field, value in in_effect(rules).items():
        if value not in FIRST_FIELDS.get(field, (getattr(CLASSIC, field),)):
            return None
    return {field: getattr(rules, field) for field in FIRST_FIELDS}
