"""Processes on loopback that last as long as a `with` block, and what they use. Linux only."""

import asyncio
import os
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bench.load.sockets import LOOPBACK, Failure

ROOT = Path(__file__).parents[2]
_START_SECONDS = 90
# Below the range that outgoing connections use, so that one stays free until it is bound.
_untried_ports = iter(random.SystemRandom().sample(range(15000, 20000), 1000))


@dataclass(frozen=True)
class Process:
    pid: int
    port: int
    log: Path

    def cpu_seconds(self) -> float:
        # What clock_getcpuclockid(3) gives. /proc counts only in steps of 10 ms.
        return time.clock_gettime(~self.pid << 3 | 2)

    def family_cpu_seconds(self) -> float:
        """With its children's, living and dead."""
        ticks = 0
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                fields = path.read_text(errors="replace").rpartition(")")[2].split()
                if str(self.pid) in (path.parent.name, fields[1]):
                    ticks += sum(map(int, fields[11:15]))
        return ticks / os.sysconf("SC_CLK_TCK")

    def resident_kb(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1024


def program(*names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise Failure(f"This needs {names[-1]}, which is not installed.")


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    # Not /tmp, which is often in memory, where fsync costs nothing.
    return tempfile.TemporaryDirectory(prefix="farkel-", dir=os.environ.get("TMPDIR", "/var/tmp"))


async def output_of(
    command: Sequence[str],
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
    user: str | None = None,
) -> str:
    done = await asyncio.to_thread(
        subprocess.run,
        command,
        env=env,
        cwd=cwd,
        user=user,
        capture_output=True,
        text=True,
        timeout=300,
    )
    if done.returncode:
        raise Failure(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


@asynccontextmanager
async def listening(
    command: Sequence[str],
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
    user: str | None = None,
    stop: signal.Signals = signal.SIGKILL,
) -> AsyncIterator[Process]:
    """Run `command`, with a free port in place of PORT, and wait until it takes connections."""
    port = _free_port()
    command = [str(port) if part == "PORT" else part for part in command]
    with (
        tempfile.NamedTemporaryFile(suffix=".log") as log,
        subprocess.Popen(command, env=env, cwd=cwd, user=user, stdout=log, stderr=log) as child,  # noqa: ASYNC220
    ):
        process = Process(child.pid, port, Path(log.name))
        try:
            give_up_at = time.monotonic() + _START_SECONDS
            while not _answers(port):
                if child.poll() is not None:
                    raise Failure(f"{' '.join(command)} did not start.")
                if time.monotonic() > give_up_at:
                    raise Failure(f"{' '.join(command)} is stuck:\n{process.log.read_text()}")
                await asyncio.sleep(0.05)
            yield process
        except Failure as failure:
            if child.poll() is None:
                raise
            ending = f"{' '.join(command)} ended with {child.returncode}"
            raise Failure(f"{failure}\n{ending}:\n{process.log.read_text()[-3000:]}") from None
        finally:
            child.send_signal(stop)


def _free_port() -> int:
    for port in _untried_ports:
        with suppress(OSError):
            socket.create_server((LOOPBACK, port)).close()
            return port
    raise Failure("No port is free.")


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
