"""A remembered state saves a read, and never changes an outcome."""

import pytest

from games.protocol.refusals import IdReused
from games.tables.output.snapshots import snapshot_of
from games.tables.storage.cache import Cache
from games.tables.storage.change import Moved
from tests.support.direct import Direct, now, tables


def remember(state):
    cache = tables().store.cache = Cache()
    cache.keep(state)
    return cache


def test_a_remembered_table_is_changed_without_being_read(
    clock, abc, django_assert_max_num_queries
):
    table = Direct.seated(*abc)
    remember(table.state)
    with django_assert_max_num_queries(5) as made:
        table.do(abc[0], "add_bot", level="easy")
    assert not [query["sql"] for query in made if query["sql"].startswith("SELECT")]
    assert len(table.names) == 4


def test_an_outdated_state_neither_refuses_nor_overwrites_nor_hides_a_change(clock, abc):
    ada, ben, cleo = abc
    table = Direct.seated(ada)
    alone = table.state
    table.do(ben, "sit")

    remember(alone)
    table.do(cleo, "sit")
    assert table.names == ["Ada", "Ben", "Cleo"]

    remember(alone)
    table.do(ben, "leave")
    table.do(ada, "leave")
    assert table.names == ["Cleo"]

    remember(alone)
    table.do(ada, "sit")
    assert table.names == ["Cleo", "Ada"]


def test_a_command_sent_again_is_not_applied_to_the_remembered_state(clock, abc):
    table = Direct.seated(abc[0])
    version = table.do(abc[0], "add_bot", id="once", level="easy")
    remember(table.state)
    assert table.do(abc[0], "add_bot", id="once", level="easy") == version
    remember(table.state)
    with pytest.raises(IdReused):
        table.do(abc[0], "add_bot", id="once", level="expert")
    assert len(table.names) == 2


@pytest.fixture
def broadcast_of(monkeypatch):
    def run(action):
        published = []
        monkeypatch.setattr(tables().outbox, "put", lambda _, sent: published.append(sent))
        action()
        (message,) = published
        return message["update"]

    return run


def test_a_change_to_the_seats_cannot_be_followed(clock, abc, broadcast_of):
    table = Direct.seated(abc[0])
    assert broadcast_of(lambda: table.do(abc[1], "sit"))["moved"] is None


def test_another_process_keeps_up_from_what_each_move_altered(clock, abc, broadcast_of):
    table = Direct.seated(*abc, decision_seconds=30).start()
    follower = Cache()
    follower.keep(table.state)
    for _ in range(8):
        clock.pass_by(1)
        update = broadcast_of(table.move)
        follower.follow(table.code, update["version"], update["moved"])
        followed, stored = follower.get(table.code), table.state
        assert snapshot_of(followed, now()) == table.snapshot
        for column in Moved.__annotations__:
            assert getattr(followed.table, column) == getattr(stored.table, column)


@pytest.mark.parametrize(("moves", "ordinary"), [(1, False), (2, True)])
def test_a_state_that_cannot_be_brought_up_to_date_is_forgotten(
    clock, abc, broadcast_of, moves, ordinary
):
    table = Direct.seated(*abc).start()
    follower = Cache()
    follower.keep(table.state)
    update = [broadcast_of(table.move) for _ in range(moves)][-1]
    follower.follow(table.code, update["version"], update["moved"] if ordinary else None)
    assert follower.get(table.code) is None
