"""A bound on the requests in progress, since Django starts a thread for each that it is given."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar

from django.conf import settings
from django.http import HttpRequest, parse_cookie

from farkelsite.http.bare_asgi import Application, Receive, Scope, Send, header
from farkelsite.http.browser_security import POLICY
from farkelsite.http.errors import busy

_PATIENCE_SECONDS = 30

_give_up_place: ContextVar[Callable[[], object]] = ContextVar("give_up_place")


class Entrance:
    """Passes on `at_once` requests. The rest wait with no thread, up to `most` in all."""

    def __init__(self, application: Application, at_once: int, most: int) -> None:
        self._application, self._most = application, most
        self._places, self._present = asyncio.Semaphore(at_once), 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._present += 1
        try:
            if self._present <= self._most and await self._wait_for_a_place():
                await self._serve(scope, receive, send)
            else:
                await _turn_away(scope, send)
        finally:
            self._present -= 1

    async def _wait_for_a_place(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await self._places.acquire()
        return False

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop, has_place = asyncio.get_running_loop(), True

        def leave() -> None:
            nonlocal has_place
            if has_place:
                has_place = False
                self._places.release()

        _give_up_place.set(lambda: loop.call_soon_threadsafe(leave))
        try:
            await self._application(scope, receive, send)
        finally:
            leave()


def admitting_a_few(django: Application) -> Application:
    # Fewer than the pool has connections, and few enough to leave the event loop its share.
    pages = Entrance(django, at_once=8, most=1000)
    # Apart, so that they never wait for the database.
    files = Entrance(django, at_once=8, most=20_000)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        is_file = scope["path"].startswith(settings.STATIC_URL)
        await (files if is_file else pages)(scope, receive, send)

    return application


def step_aside() -> None:
    """Let in the next request, since this one is about to wait in a line with its own bound."""
    if give_up_place := _give_up_place.get(None):
        give_up_place()


def _bare_request(scope: Scope) -> HttpRequest:
    """With only what chooses the busy page and its language."""
    request = HttpRequest()
    request.path = scope["path"]
    request.COOKIES = parse_cookie(header(scope, b"cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    return request


async def _turn_away(scope: Scope, send: Send) -> None:
    reply = busy(_bare_request(scope))
    reply["Content-Security-Policy"] = POLICY
    headers = [(name.encode(), value.encode()) for name, value in reply.items()]
    await send({"type": "http.response.start", "status": reply.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": reply.content})
