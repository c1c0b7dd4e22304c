"""Daphne, fit for thousands of connections, with a shutdown that finishes what it has begun."""

import asyncio
import os
import threading
import time
from typing import Any

from daphne.server import Server as Daphne  # first, since it installs Twisted's reactor
from twisted.internet.defer import Deferred

from farkelsite.server.accepting import accept_in_step
from farkelsite.server.connections import AnsweringChannel, BoundedRequest, BoundedSocket
from farkelsite.server.garbage import collect_forever

# Together, less than the 10 s after which Docker kills a process by default.
_FINISH_SECONDS = 7
_CANCEL_SECONDS = 1
_EXIT_SECONDS = 1.5
_LOOK_AGAIN_SECONDS = 0.02
_PING_AFTER_SECONDS = 30
_PONG_WITHIN_SECONDS = 15
_CHECK_EVERY_SECONDS = 0.25
_CHECKS_A_ROUND = 20


class Server(Daphne):  # type: ignore[misc]
    connections: dict[Any, dict[str, Any]]

    def __init__(self, application: Any, **options: Any) -> None:
        unlimited = {"websocket_max_message_size": 0, "websocket_max_frame_size": 0}
        pings = {"ping_interval": _PING_AFTER_SECONDS, "ping_timeout": _PONG_WITHIN_SECONDS}
        super().__init__(application, **options | unlimited | pings)
        self._ports: list[Any] = []
        self._unchecked: list[Any] = []
        self._ending: set[Any] = set()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._ports.append(port)
        accept_in_step(port)
        if len(self._ports) == 1:
            self._bound_connections()
            # Not now, since a task made before Daphne has set its loop is never run.
            port.reactor.callLater(0, self._begin_collecting)

    def _begin_collecting(self) -> None:
        self._collecting = asyncio.create_task(collect_forever())

    def _bound_connections(self) -> None:
        # Daphne makes its factories inside `run`, and has no setting for these classes.
        self.http_factory.protocol = AnsweringChannel
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded
        BoundedSocket.serve_for(self.ws_factory)

    def create_application(self, protocol: Any, scope: Any) -> Any:
        queue = super().create_application(protocol, scope)
        if task := self.connections.get(protocol, {}).get("application_instance"):
            task.add_done_callback(lambda _: self._ending.add(protocol))
        return queue

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._ending.add(protocol)

    def application_checker(self) -> None:
        """Daphne would look through all its connections each second. Show it those that end."""
        everyone = self.connections
        ending = self._ending = {each for each in self._ending if each in everyone}
        self.connections = {connection: everyone[connection] for connection in ending}
        try:
            super().application_checker()
        finally:
            for cleared_away in ending - self.connections.keys():
                del everyone[cleared_away]
            self.connections = everyone

    def timeout_checker(self) -> None:
        """Daphne checks and pings all its connections in one go, which holds up every move."""
        self._unchecked = self._unchecked or list(self.connections)
        for _ in range(min(len(self._unchecked), 1 + len(self.connections) // _CHECKS_A_ROUND)):
            if (connection := self._unchecked.pop()) in self.connections:
                connection.check_timeouts()
        asyncio.get_running_loop().call_later(_CHECK_EVERY_SECONDS, self.timeout_checker)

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
        # Python would wait for every thread, and one may be waiting for a server that is silent.
        last_resort = threading.Timer(_EXIT_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()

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
