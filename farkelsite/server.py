"""Daphne, with bounded connections and a shutdown that finishes what it has begun."""

import asyncio
import time
from typing import Any

from daphne.server import Server as Daphne  # first, since it installs Twisted's reactor
from twisted.internet.defer import Deferred

from farkelsite.connections import BoundedRequest, BoundedSocket

# Together, less than the 10 s after which Docker kills a process by default.
_FINISH_SECONDS = 7
_CANCEL_SECONDS = 1
_LOOK_AGAIN_SECONDS = 0.02


class Server(Daphne):  # type: ignore[misc]
    def __init__(self, application: Any, **options: Any) -> None:
        unlimited = {"websocket_max_message_size": 0, "websocket_max_frame_size": 0}
        super().__init__(application, **options | unlimited)
        self._ports: list[Any] = []

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        if len(self._ports) == 1:
            self._bound_connections()

    def _bound_connections(self) -> None:
        # Daphne makes its factories inside `run`, and has no setting for either class.
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded
        self.ws_factory.protocol = BoundedSocket

    def kill_all_applications(self) -> Deferred[None]:
        """Called on SIGTERM and Ctrl+C. The loop runs on until the result is in."""
        return Deferred.fromFuture(asyncio.ensure_future(self._shut_down()))

    async def _shut_down(self) -> None:
        for port in self._ports:
            port.stopListening()
        give_up_at = time.monotonic() + _FINISH_SECONDS
        while self._wind_down() and time.monotonic() < give_up_at:  # noqa: ASYNC110
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
        if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=_CANCEL_SECONDS)

    def _wind_down(self) -> bool:
        """Take each connection a step nearer its end, and say whether any is still busy."""
        busy = False
        for connection, details in list(self.connections.items()):
            task = details.get("application_instance")
            working = task is not None and not task.done()
            if isinstance(connection, BoundedSocket) and "disconnected" not in details:
                busy = True
                if working:
                    connection.wind_down()
                else:
                    connection.send_away()
            busy = busy or working
        return busy
