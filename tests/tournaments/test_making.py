"""Making a tournament: its settings and its limits."""

import pytest
from django.test import Client

from games.engine import CLASSIC
from games.tournaments import organising
from tests.daily.playing import program_of

pytestmark = pytest.mark.usefixtures("real_pace")


def create(player, **body):
    return program_of(player).post("/api/tournaments", {"name": "X"} | body, "application/json")


def test_a_new_tournament_has_the_defaults_and_no_players(abc):
    made = create(abc[0], name="  Office   party ").json()
    wanted = {
        "name": "Office party",
        "status": "waiting",
        "round": 0,
        "tables": [],
        "standings": [],
    }
    wanted |= {
        "table_size": 4,
        "rounds": 3,
        "decision_seconds": 30,
        "kind": "live",
        "public": False,
    }
    assert made.items() >= (wanted | {"rules": CLASSIC.to_json()}).items()
    assert Client().get(f"/api/tournaments/{made['code'].lower()}").json() == made


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("name", name) for name in (" ", "x" * 61, None)),
        *(("table_size", size) for size in (1, 7, "4")),
        *(("rounds", count) for count in (0, 11)),
        *(("decision_seconds", seconds) for seconds in (9, 301, None)),
        *(("starts_at", at) for at in ("2001-01-01T00:00Z", "9999-12-31T23:59-12:00", "soon")),
        ("kind", "days"),
        ("max_seats", 4),
    ],
)
def test_a_bad_setting_is_refused_by_name(abc, field, value):
    reply = create(abc[0], **{field: value})
    assert (reply.status_code, reply.json()["message"].partition(":")[0]) == (400, field)


def test_making_them_has_a_limit_and_their_codes_count_as_guesses(abc, settings):
    settings.RATE_LIMITS = True
    ada, ben, _ = abc
    replies = [create(ada) for _ in range(organising.NEW_TOURNAMENTS.most + 1)]
    assert [reply.status_code for reply in replies[-2:]] == [200, 429]
    path, mine, theirs = (
        f"/api/tournaments/{replies[0].json()['code']}",
        *map(program_of, (ada, ben)),
    )
    statuses = [theirs.get("/api/tournaments/22222222").status_code for _ in range(101)]
    assert statuses[-2:] == [404, 429]
    assert (mine.get(path).status_code, theirs.get(path).status_code) == (200, 429)
