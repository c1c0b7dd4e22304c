"""Letting in a crowd of connections no faster than they are served.

Twisted would take in thousands and serve them abreast, so slowly that each gives up and comes
again, and the work done for it is lost. Those who wait in the kernel's queue cost nothing.
"""

import socket
import time
from typing import Any

_AT_A_TIME = 16
_MOST_ARRIVING = 100
_LOOK_AGAIN_SECONDS = 0.005
# How long each stage counts at most, so that a silent client or database shuts nobody out.
UNTIL_REQUEST_SECONDS = 0.05
UNTIL_GREETED_SECONDS = 2

# By transport: when it stops counting.
_arriving: dict[object, float] = {}


def accept_in_step(port: Any) -> None:
    accept = port.doRead

    def accept_a_few() -> None:
        if _is_crowded():
            port.stopReading()
            port.reactor.callLater(_LOOK_AGAIN_SECONDS, resume)
        else:
            port.numberAccepts = _AT_A_TIME
            accept()

    def resume() -> None:
        if port.connected and not port.disconnecting:
            port.startReading()

    port.doRead = accept_a_few


def note_arriving(transport: object, most_seconds: float) -> None:
    _arriving[transport] = time.monotonic() + most_seconds


def note_arrived(transport: object) -> None:
    _arriving.pop(transport, None)


def has_given_up(transport: Any) -> bool:
    """Whether a client hung up while it waited. For when all that it sent has been read."""
    try:
        return not transport.getHandle().recv(1, socket.MSG_PEEK)
    except OSError as problem:
        return not isinstance(problem, BlockingIOError)


def _is_crowded() -> bool:
    now = time.monotonic()
    for transport in [each for each, until in _arriving.items() if until < now]:
        note_arrived(transport)
    return len(_arriving) >= _MOST_ARRIVING
