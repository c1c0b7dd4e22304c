"""What is read all the time costs SQLite no more steps as games pile up.

SQLite has no statistics to plan by, so it is the one that picks a bad index.
"""

from contextlib import contextmanager

import pytest
from django.db import connection

from bench.history import History
from games.lobby import invitations, listing, my_games, quick_match, summonses
from games.lobby.presence import Presence
from games.models import Table
from games.practice import deck
from games.practice.problems import Problem
from tests.support.accounts import accounts
from tests.support.direct import guests, now, run_deadlines, run_jobs, tables


@contextmanager
def counting_steps():
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        yield steps
    finally:
        connection.connection.set_progress_handler(None, 1)


def steps_of(read):
    read()  # the first time may fill a cache, or note a visit
    with counting_steps() as steps:
        read()
    return len(steps)


def test_other_peoples_games_over_days_cost_the_home_page_nothing(clock, client):
    history = History()
    history.grow_to(30)
    client.force_login(history.regulars[1])
    before = steps_of(lambda: client.get("/"))
    history.add_idle_games(500)
    assert steps_of(lambda: client.get("/")) - before < 100


def test_other_peoples_answers_to_a_puzzle_cost_its_page_nothing(clock, client):
    client.force_login(*accounts("Ada"))
    puzzle, before = deck.next_question(None, ""), steps_of(lambda: client.get("/practice"))
    for other in guests(*map(str, range(100))):
        deck.answer(other, puzzle, Problem.of(puzzle).best, 0)
    assert steps_of(lambda: client.get("/practice")) - before < 100


@pytest.mark.slow
def test_a_regulars_past_games_cost_nothing(clock, client):
    history, presence = History(), Presence()
    ben = history.regulars[1]
    client.force_login(ben)
    ids, codes = [str(ben.pk)], list(Table.objects.live().values_list("code", flat=True))
    for code in codes:
        presence.enter(code, ids[0])
    quick_match.join(tables(), *accounts("Cleo"), 2)
    paths = ("/", "/players/Ada", "/leaderboard", "/watch", "/rules", "/people", f"/t/{codes[0]}")
    reads = {path: lambda path=path: client.get(path) for path in paths} | {
        "tables to follow": lambda: summonses.callers_of(ids),
        "summonses": lambda: summonses.from_tables(codes, presence, now()),
        "my games": lambda: my_games.cards_of(ids, now()),
        "invitations": lambda: (invitations.received_by(ids), invitations.rooms_of(ids)),
        "lists": lambda: listing.lobby_pages(presence, [1]),
        "watch now": lambda: listing.game_of(presence, ben),
        "match in play": lambda: quick_match.match_in_play(ben),
        "queue": lambda: quick_match.tend(tables(), ids),
        "deadlines": run_deadlines,
        "jobs": run_jobs,
    }

    history.grow_to(300)  # enough to fill a page of the profile
    before = {name: steps_of(read) for name, read in reads.items()}
    history.add_games(1000)
    growth = {name: steps_of(read) - before[name] for name, read in reads.items()}
    # Ben has 100 more games. A search takes a step or two more or less by where a code sorts.
    assert {name: steps for name, steps in growth.items() if steps >= 100} == {}
