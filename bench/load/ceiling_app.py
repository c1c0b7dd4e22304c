"""Bare Daphne: no Django, rules or database. Every move sends a ready-made state to its room."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]

_rooms: defaultdict[str, set[Send]] = defaultdict(set)
_states: list[Message] = []


async def application(
    scope: Message, receive: Callable[[], Awaitable[Message]], send: Send
) -> None:
    """A number is a move, which picks a state. Any other message is a state to keep."""
    await receive()
    await send({"type": "websocket.accept"})
    room = _rooms[scope["path"]]
    room.add(send)
    try:
        await send({"type": "websocket.send", "text": "welcome"})
        while (message := await receive())["type"] == "websocket.receive":
            if not message["text"].isdigit():
                _states.append({"type": "websocket.send", "text": message["text"]})
                continue
            state = _states[int(message["text"]) % len(_states)]
            for member in list(room):
                with suppress(Disconnected):
                    await member(state)
    finally:
        room.discard(send)
