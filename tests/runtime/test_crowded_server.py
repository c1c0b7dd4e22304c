"""How a server with thousands of sockets takes in more, and clears up after them."""

import asyncio
import gc
import socket
import weakref
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from farkelsite.server import accepting, garbage


@pytest.fixture
def port(monkeypatch):
    monkeypatch.setattr(accepting, "_arriving", {})
    port = Mock(disconnecting=False)
    port.accept = port.doRead
    accepting.accept_in_step(port)
    return port


def test_nobody_is_let_in_while_a_hundred_wait_to_be_greeted(port):
    for transport in range(100):
        accepting.note_arriving(transport, 60)
    port.doRead()
    assert (port.accept.called, port.stopReading.called) == (False, True)
    accepting.note_arrived(0)
    port.reactor.callLater.call_args.args[1]()
    port.doRead()
    assert (port.startReading.called, port.accept.called) == (True, True)


def test_those_who_are_never_greeted_stop_counting(port):
    for transport in range(100):
        accepting.note_arriving(transport, -1)
    port.doRead()
    assert (port.accept.called, accepting._arriving) == (True, {})


def test_a_port_that_was_closed_meanwhile_is_not_read_again(port):
    for transport in range(100):
        accepting.note_arriving(transport, 60)
    port.doRead()
    port.disconnecting = True
    port.reactor.callLater.call_args.args[1]()
    assert not port.startReading.called


def test_a_client_has_given_up_only_once_it_has_hung_up_with_nothing_unread():
    ours, theirs = socket.socketpair()
    with ours:
        ours.setblocking(False)
        transport = SimpleNamespace(getHandle=lambda: ours)
        assert not accepting.has_given_up(transport)
        theirs.send(b"x")
        theirs.close()
        assert not accepting.has_given_up(transport)
        assert (ours.recv(1), accepting.has_given_up(transport)) == (b"x", True)


class Loop:
    def __init__(self):
        self.itself = self


def test_new_garbage_goes_at_once_and_old_garbage_when_memory_has_doubled(monkeypatch):
    monkeypatch.setattr(garbage, "_EVERY_SECONDS", 0)
    memory = SimpleNamespace(getallocatedblocks=lambda: 100)
    monkeypatch.setattr(garbage, "sys", memory)

    async def a_round():
        for _ in range(2 * garbage._TURNS_BETWEEN_WEIGHINGS):
            await asyncio.sleep(0)

    async def watch():
        collecting = asyncio.create_task(garbage.collect_forever())
        await a_round()
        kept, new = Loop(), weakref.ref(Loop())
        old = weakref.ref(kept)
        await a_round()
        del kept
        await a_round()
        assert (new(), old() is None) == (None, False)
        memory.getallocatedblocks = lambda: 201
        await a_round()
        assert old() is None
        collecting.cancel()

    try:
        asyncio.run(watch())
    finally:
        gc.unfreeze()
        gc.enable()
