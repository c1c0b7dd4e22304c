"""Four players at a table, whichever server is behind it."""

import asyncio
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, TypeVar

import httpx

from bench.load.processes import Process
from bench.load.sockets import LOOPBACK, Failure, Socket

Json = dict[str, Any]
T = TypeVar("T")

SEATS = 4
PATIENCE_SECONDS = 60
_BANK_AT = 350
_MOST_RETRIES = 30


class Subject(ABC):
    """Running servers, at which tables can be opened."""

    # References that no key depends on sit out every other round.
    minor = False

    def __init__(self, name: str, processes: list[Process], http: httpx.AsyncClient) -> None:
        self.name, self.processes, self._http = name, processes, http
        self.messages_heard = 0

    @abstractmethod
    def new_table(self) -> "Table": ...

    async def open_tables(self, number: int) -> list["Table"]:
        tables = [self.new_table() for _ in range(number)]
        await together((table.begin() for table in tables), at_once=32)
        return tables

    async def post(self, path: str, body: Json, token: str | None = None) -> Any:
        url = f"http://{LOOPBACK}:{self.processes[0].port}{path}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            return (
                (await self._http.post(url, json=body, headers=headers)).raise_for_status().json()
            )
        except httpx.HTTPError as problem:
            raise Failure(f"{self.name}: {problem!r}") from None

    async def fall_quiet(self) -> None:
        heard = -1
        while heard != self.messages_heard:
            heard = self.messages_heard
            await asyncio.sleep(0.1)

    def cpu_seconds(self) -> float:
        return sum(process.cpu_seconds() for process in self.processes)


class Table(ABC):
    """Only a state's version is read on arrival. One copy is parsed, when it is time to move."""

    people = SEATS

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.watchers = 0
        # The players' by seat, then the watchers'.
        self.sockets: list[Socket] = []
        self.version, self.state = -1, b""
        self._awaited = self._missing = 0
        self._all_shown: asyncio.Future[float] | None = None

    @abstractmethod
    async def _create(self) -> None: ...

    @abstractmethod
    async def _connect(self, socket: Socket, place: int) -> None: ...

    @abstractmethod
    def _version_in(self, socket: Socket, message: bytes) -> int | None:
        """The version, if this is a state."""

    @abstractmethod
    def next_move(self) -> tuple[int, bytes] | None:
        """The mover's seat and message, or None once the game is over."""

    async def _start(self) -> None:  # noqa: B027
        """What it takes to begin the game, once everyone is connected."""

    async def begin(self) -> None:
        """Leave this game, if any, and start another."""
        self.leave()
        self.version = -1
        await self._create()
        await self.connect()
        await self._start()

    async def connect(self) -> None:
        """Connect those who are not yet here."""
        places = range(len(self.sockets), self.people + self.watchers)
        self.sockets += await together(map(self._socket_for, places), at_once=10)

    def leave(self) -> None:
        while self.sockets:
            self.sockets.pop().drop()

    async def play(self) -> tuple[float, float]:
        """Make a move, in a new game if need be. When it was sent, and when all had seen it."""
        while (move := self.next_move()) is None:
            await self.begin()
        return time.perf_counter(), await self.change(*move)

    async def change(self, seat: int, message: bytes) -> float:
        """Send a command, and return the moment at which the last socket got its result."""
        self.sockets[seat].send(message)
        return await self.next_state(message)

    async def next_state(self, cause: bytes) -> float:
        self._awaited, self._missing = self.version + 1, len(self.sockets)
        self._all_shown = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await self._all_shown
        except TimeoutError:
            raise Failure(f"{self.subject.name} did not show everyone {cause!r}.") from None

    def fail(self, why: str = "closed a socket") -> None:
        if self._all_shown and not self._all_shown.done():
            self._all_shown.set_exception(Failure(f"{self.subject.name} {why}."))

    async def _socket_for(self, place: int) -> Socket:
        return await keep_trying(
            lambda: Socket(self._hear, self.fail), lambda socket: self._connect(socket, place)
        )

    def _hear(self, socket: Socket, message: bytes) -> None:
        self.subject.messages_heard += 1
        version = self._version_in(socket, message)
        if version is None:
            return
        if version > self.version:
            self.version, self.state = version, message
        if socket.version < self._awaited <= version:
            self._missing -= 1
            if not self._missing and self._all_shown and not self._all_shown.done():
                self._all_shown.set_result(time.perf_counter())
        socket.version = version
        socket.greeted.set()


def choose(turn: Json) -> tuple[str, list[int]]:
    """Keep the dice worth most, and bank a decent turn if that is allowed."""
    if not turn["dice"]:
        return "roll", []
    keep = max(turn["keeps"], key=lambda keep: keep["points"])
    banks = keep["can_bank"] and turn["points"] + keep["points"] >= _BANK_AT
    return "bank" if banks else "roll", keep["dice"]


async def keep_trying(
    make: Callable[[], Socket], connect: Callable[[Socket], Awaitable[None]]
) -> Socket:
    """Connect with the patience and the pauses of static/js/lib/connection.js."""
    failures = 0
    while True:
        socket = make()
        try:
            async with asyncio.timeout(4 * min(1 + failures, 3)):
                await connect(socket)
            return socket
        except (Failure, TimeoutError) as problem:
            socket.drop()
            if failures == _MOST_RETRIES:
                raise Failure(f"A socket was never let in: {problem!r}") from None
        await asyncio.sleep(min(3, 0.3 * 2**failures) * random.uniform(0.5, 1))
        failures += 1


async def together(jobs: Iterable[Coroutine[Any, Any, T]], at_once: int = 100_000) -> list[T]:
    """The jobs' results, in order. The first to fail stops the rest."""
    slots = asyncio.Semaphore(at_once)
    tasks = []
    try:
        async with asyncio.TaskGroup() as group:
            for job in jobs:
                tasks.append(task := group.create_task(job))
                task.add_done_callback(lambda _: slots.release())
                await slots.acquire()
    except ExceptionGroup as problems:
        raise problems.exceptions[0] from None
    return [task.result() for task in tasks]
