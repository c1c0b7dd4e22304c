from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def noon(clock, monkeypatch):
    """On 10 March 2027, when the 10th is today in most places and the 11th in a few."""
    clock.time = datetime(2027, 3, 10, 12, tzinfo=UTC)
    draw = Random(1).randbytes
    secrets = SimpleNamespace(token_hex=lambda size: draw(size).hex())
    monkeypatch.setattr("games.daily.beginning.secrets", secrets)
