"""Solving in a child process, which can be stopped and takes no time from the site's own.

The child runs this module, so it imports nothing of Django's.
"""

import json
import os
import signal
import subprocess
import sys
import threading

from games.engine import Rules
from games.strategy.solving import store
from games.strategy.solving.solver import Unsolvable, solve

MOST_SECONDS = 120

_UNSOLVABLE = 3
# OpenBLAS, Apple's Accelerate, MKL, and any other that uses OpenMP.
_THREAD_COUNTS = (
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
)


def solve_in_child(rules: Rules) -> bytes:
    """The table as `store.encode` gives it. Raises `Unsolvable`, also if it takes too long.

    Any other error says nothing about the rules: the child may have been killed.
    """
    # The child imports what this process does, whatever is in the working directory.
    env = dict.fromkeys(_THREAD_COUNTS, "1") | {"PYTHONPATH": os.pathsep.join(sys.path)}
    # Nothing is written to the pipe. It closes when this process ends, however that happens.
    lifeline = os.pipe()
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__, json.dumps(rules.to_json())],
            stdin=lifeline[0],
            stdout=subprocess.PIPE,
            env=os.environ | env,
            timeout=MOST_SECONDS,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # Windows has no `nice`
        )
    except subprocess.TimeoutExpired:
        raise Unsolvable(f"It was stopped after {MOST_SECONDS} seconds.") from None
    finally:
        for end in lifeline:
            os.close(end)
    if child.returncode == _UNSOLVABLE:
        raise Unsolvable(child.stdout.decode())
    child.check_returncode()
    return child.stdout


def _be_the_child(rules: Rules) -> int:
    if hasattr(os, "nice"):
        os.nice(19)
    # Ctrl+C reaches both processes, and is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    try:
        sys.stdout.buffer.write(store.encode(solve(rules)))
    except Unsolvable as problem:
        sys.stdout.buffer.write(str(problem).encode())
        return _UNSOLVABLE
    return 0


def _end_with_the_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    sys.exit(_be_the_child(Rules(**json.loads(sys.argv[1]))))
