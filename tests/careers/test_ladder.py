from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.careers import ladder
from games.careers.ladder import Record
from games.models import Career
from games.players import account_changes
from tests.support.accounts import accounts
from tests.support.computer import against
from tests.support.direct import Direct, tables

pytestmark = pytest.mark.usefixtures("clock")

EXPECTED = {"easy": (2, 1), "steady": (0, 1), "expert": (0, 0)}


@pytest.fixture
def ada(abc):
    """With the EXPECTED record, and some games that are no part of it."""
    ada, ben, _ = abc
    for level, won in (("easy", True), ("easy", False), ("easy", True), ("steady", False)):
        against(level, ada, won=won)
    ended_early = Direct.seated(ada)
    ended_early.do(ada, "add_bot", level="expert")
    ended_early.start().do(ada, "end")
    of_three = Direct.seated(ada, ben)
    of_three.do(ada, "add_bot", level="expert")
    of_three.start().do(ben, "resign")
    of_three.do(ada, "resign")
    Direct.seated(ada, ben).start().do(ben, "resign")
    assert Career.objects.values_list("games", "finished").get(pk=ada.pk) == (7, 6)
    return ada


def test_only_finished_games_against_one_bot_count(ada):
    assert ladder.records_of(ada) == EXPECTED


def test_a_guests_record_is_added_to_the_account_that_they_log_in_to(ada):
    [dev] = accounts("Dev")
    against("easy", dev, won=True)
    account_changes.carry_over(tables(), ada, dev)
    assert ladder.records_of(dev) == EXPECTED | {"easy": (3, 1)}


def test_games_that_were_stored_before_there_was_a_ladder_count(ada):
    Career.objects.update(against_bots={})
    migration = import_module("games.migrations.0014_fill_in_records_against_bots")
    migration.fill_in(apps, SimpleNamespace(connection=connection))
    assert ladder.records_of(ada) == EXPECTED


@pytest.mark.parametrize(
    ("level", "easy", "steady", "suggested"),
    [
        ("easy", (0, 0), (0, 0), None),
        ("easy", (1, 0), (0, 0), "steady"),
        ("easy", (2, 2), (0, 0), None),
        ("easy", (3, 9), (0, 4), "steady"),
        ("easy", (1, 0), (1, 0), None),
        ("steady", (0, 0), (1, 0), "expert"),
        ("expert", (5, 0), (5, 0), None),
    ],
)
def test_when_moving_up_is_suggested(level, easy, steady, suggested):
    records = {"easy": Record(*easy), "steady": Record(*steady), "expert": Record()}
    assert ladder.step_up(records, level) == suggested
