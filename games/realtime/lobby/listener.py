"""A socket, as the feeds see it. They can't import its class, which imports them."""

from typing import Protocol

from farkelsite.accounts.models import Player
from games.protocol.messages import ServerMessage


class Listener(Protocol):
    player: Player | None
    language: str
    # The table whose own news it gets, if it is a table's socket.
    table_code: str | None

    @property
    def player_id(self) -> str | None: ...

    async def tell(self, message: ServerMessage) -> None: ...

    async def push(self, text: str) -> None:
        """`tell`, for a message that is encoded already."""
