"""The targets still run, on their seeds and on a few changes to each."""

from importlib import import_module

import pytest

from tests.fuzz import TARGETS, mutations


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in TARGETS if name != "backups"])
def test_a_target_takes_its_seeds(db, name):
    target = import_module(f"tests.fuzz.{name}")
    seeds = list(target.seeds())
    assert seeds
    for number, seed in enumerate(seeds):
        target.check(seed)
        target.check(mutations.of_json(seed, number) or seed[:-1])
