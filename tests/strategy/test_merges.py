import numpy as np
import pytest

from games.engine import PRESETS, Rules
from games.strategy.rolls import roll_classes
from games.strategy.solving.merges import merges_of
from tests.strategy.games import RICH


@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(dice_count=5), RICH])
@pytest.mark.parametrize("cases", [1, 8, 11])
def test_shared_comparisons_find_the_best_choice_of_every_roll(rules, cases):
    rolls = roll_classes(rules)
    worth = np.random.default_rng(0).normal(size=(rolls.choices.max() + 1, cases))
    one_by_one = rolls.chances @ worth[rolls.choices].max(axis=0)
    assert merges_of(rules).scorer(cases)(worth) == pytest.approx(one_by_one, abs=1e-12)
