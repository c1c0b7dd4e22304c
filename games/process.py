"""Everything that one process holds in memory, built at start-up and by each test."""

import asyncio
from typing import Any, ClassVar

from farkelsite.server.database_limits import limit_the_pages_pool
from games.jobs.deadlines import BotMoves, Clocks
from games.jobs.queue import job_written
from games.jobs.runner import runner_for
from games.models import JobLane
from games.players.sweep import sweep
from games.realtime.services import SocketServices
from games.runtime.outbox import Outbox
from games.runtime.site_advisor import follow_solutions
from games.runtime.site_clock import SiteClock
from games.runtime.supervisor import Supervisor
from games.runtime.threads import Threads
from games.tables.changes import Tables


class Process:
    """A worker is not `serving`. One that is not `threaded` works on its caller's thread."""

    _current: ClassVar["Process | None"] = None

    def __init__(self, *, serving: bool = True, threaded: bool = True) -> None:
        self.threads, self.outbox = Threads(threaded=threaded), Outbox()
        self.clock = SiteClock(self.threads.clock, serving=serving)
        self.tables = Tables(self.threads, self.clock, self.outbox)
        self.deadlines = [Clocks(self.tables), BotMoves(self.tables)]
        self.jobs = {lane: runner_for(lane, self.tables) for lane in JobLane}
        self.sockets = SocketServices(self.tables)
        self.supervisor = Supervisor()

    @classmethod
    def current(cls) -> "Process":
        """For views. Outside a server, as in `farkel shell`, it is one that runs nothing."""
        return cls._current or cls(serving=False, threaded=False).make_current()

    def make_current(self) -> "Process":
        Process._current = self
        return self

    def start(self) -> None:
        """Call it on the running event loop."""
        self._loop = self.tables.loop = asyncio.get_running_loop()
        limit_the_pages_pool()
        job_written.connect(self._wake_lane)
        lanes = (lane.run_forever for lane in (*self.deadlines, *self.jobs.values()))
        self.supervisor.start(self.outbox.run, self.clock.run_forever, self._begin_sweeping, *lanes)
        self.supervisor.start(self._follow_solutions)
        if self.clock.serving:
            self.supervisor.start(*self.sockets.loops)

    def stop_serving(self) -> None:
        """It may take seconds to finish its requests, and meanwhile no player can reach it."""
        self.clock.serving = False

    def _wake_lane(self, lane: JobLane, **_: Any) -> None:
        self._loop.call_soon_threadsafe(self.jobs[lane].woken.set)

    async def _begin_sweeping(self) -> None:
        await self.threads.claims.run(sweep.enqueue)

    async def _follow_solutions(self) -> None:
        await follow_solutions(self.threads.reads)
