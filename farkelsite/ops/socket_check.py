"""Telling the operator of a proxy that passes pages and not WebSocket upgrades."""

import logging
import time
from functools import lru_cache

from farkelsite.http.bare_asgi import Application, Receive, Scope, Send, header, respond

logger = logging.getLogger(__name__)

_ADVICE = "Have the proxy pass on the Upgrade and Connection headers under /ws/, over HTTP/1.1."
_STRIPPED = f"A WebSocket upgrade arrived as a plain request, so nobody can play. {_ADVICE}"
_REPORTED = (
    "A page reports that the site answers and its WebSocket upgrades do not get through. "
    f"If that is so for everyone, a proxy is stopping them. {_ADVICE}"
)
_WARN_EVERY_SECONDS = 600


def with_socket_check(pages: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        # Not under /ws/, all of which a proxy may refuse.
        if scope["path"] == "/socket-check":
            if scope["query_string"] == b"failed":
                _warn(_REPORTED)
            await respond(send, 200, "text/plain", b"")
        # A proxy that drops Upgrade still passes on the rest of the handshake.
        elif scope["path"].startswith("/ws/") and header(scope, b"sec-websocket-key"):
            _warn(_STRIPPED)
            await respond(send, 400, "text/plain", f"{_STRIPPED}\n".encode())
        else:
            await pages(scope, receive, send)

    return application


def _warn(text: str) -> None:
    _warn_once(text, int(time.monotonic() // _WARN_EVERY_SECONDS))


@lru_cache(maxsize=2)
def _warn_once(text: str, period: int) -> None:
    logger.warning(text)
