import pytest

from tests.practice.learner import Learner


@pytest.fixture
def ada(abc):
    return Learner(abc[0])


@pytest.fixture
def newcomer(db):
    return Learner()
