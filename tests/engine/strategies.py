"""Hypothesis strategies for the engine's values."""

from hypothesis import strategies as st

from games.engine import PRESETS, Rules
from games.engine.rules import CHOICES, POINT_RANGES


def points(least, most):
    return st.just(least) | st.integers(least // 50, most // 50).map(lambda steps: steps * 50)


house_rules = st.builds(
    Rules,
    short_straights=st.booleans(),
    **{field: points(*limits) for field, limits in POINT_RANGES.items()},
    **{field: st.sampled_from(choices) for field, choices in CHOICES.items()},
)
rule_sets = st.sampled_from(list(PRESETS.values())) | house_rules
