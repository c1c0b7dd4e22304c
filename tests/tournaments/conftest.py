import pytest


@pytest.fixture
def real_pace(clock, settings):
    settings.PACE = 1
