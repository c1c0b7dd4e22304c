import asyncio
import copy

import pytest
from asgiref.sync import async_to_sync

from games.engine import Roll
from games.models import Job
from games.tables.changes import decide
from games.tables.commands.before_play import Leave
from games.tables.commands.from_the_site import EndByOperator
from games.tables.commands.in_play import Move
from games.tables.draft import Sender
from games.tables.output.snapshots import snapshot_of
from games.tables.storage.store import write
from tests.support.direct import Direct, now, tables

pytestmark = pytest.mark.usefixtures("clock")


def first_roll(table):
    state = table.state
    sender = Sender(state.mover.player)
    command = Move(type="roll", id="roll", version=state.table.version, keep=[])
    [change] = decide(state, command, now(), sender)
    change.receipt = command.receipt(sender)
    return change


@async_to_sync
async def save_together(changes):
    saves = (tables().store.save([change]) for change in changes)
    return await asyncio.gather(*saves, return_exceptions=True)


def test_deciding_touches_neither_the_state_nor_the_database(abc, django_assert_num_queries):
    state, time = Direct.seated(*abc).state, now()
    before = copy.deepcopy(snapshot_of(state, time))
    with django_assert_num_queries(0):
        [change] = decide(state, Leave(type="leave", id="1"), time, Sender(abc[0]))
    assert (snapshot_of(state, time), len(change.after.seats)) == (before, 2)


def test_moves_at_several_tables_are_saved_together_but_for_one_that_was_overtaken(clock, abc):
    tables = [Direct.seated(*abc, decision_seconds=30).start() for _ in range(3)]
    clock.pass_by(1)
    moves = [first_roll(table) for table in tables]
    tables[1].do(abc[1], "resign")
    assert all(move.is_move for move in moves)
    assert save_together(moves) == [True, False, True]
    for table, move in zip(tables[::2], moves[::2], strict=True):
        assert table.snapshot == snapshot_of(move.after, now())
        assert table.state.table.deadline == move.after.table.deadline
        assert table.events[1:] == move.after.new_events
        assert move.receipt.earlier_at(table.code) == (move.version, True)
    assert [event["type"] for event in tables[1].events] == ["started", "resigned"]
    assert moves[1].receipt.earlier_at(tables[1].code) is None


def test_a_move_whose_id_is_on_file_changes_nothing_and_spoils_no_other(abc):
    table, other = (Direct.seated(*abc).start() for _ in range(2))
    table.do(abc[0], "pause", id="roll")
    table.do(abc[0], "resume")
    before = table.snapshot
    assert save_together([first_roll(table), first_roll(other)]) == [False, True]
    assert table.snapshot == before


def test_a_move_that_cannot_be_written_fails_alone(abc):
    moves = [first_roll(Direct.seated(*abc).start()) for _ in range(3)]
    moves[1].after.new_events.append({"type": "rolled", "dice": Roll})
    first, broken, third = save_together(moves)
    assert (first, isinstance(broken, Exception), third) == (True, True, True)


def test_of_two_moves_at_one_table_the_first_is_saved(abc):
    table = Direct.seated(*abc).start()
    assert save_together([first_roll(table), first_roll(table)]) == [True, False]


def test_an_ending_writes_all_its_seats_in_one_statement(abc, django_assert_max_num_queries):
    state = Direct.seated(*abc).start().state
    changes = decide(state, EndByOperator(), now())
    with django_assert_max_num_queries(6) as made:
        assert write(changes)
    assert sum("games_seat" in query["sql"] for query in made) == 1
    assert [seat.unfinished for seat in Direct(state.table.code).state.seats] == [False] * 3


def test_an_ordinary_move_writes_no_job_and_no_row_but_the_tables_and_its_change(abc):
    table = Direct.seated(*abc[:2]).start()
    table.do(abc[0], "bar", player=str(abc[2].pk))
    assert (first_roll(table).is_move, list(first_roll(table).rows())) == (True, [])
    table.finish_turn()
    assert not Job.objects.exists()
