"""Holding a site's solving children in mid-solve, for as long as a test likes."""

import fcntl
import json
import os
import sys
from pathlib import Path

from tests.support.waiting import until


class HeldSolves:
    """Give `settings` to a site. Each child then waits, where it would solve, for `release`."""

    def __init__(self, folder):
        self._folder = folder / "solves"
        self._folder.mkdir()
        (self._folder / "sitecustomize.py").write_text(
            "import sys\n"
            "if 'games.analysis.solver_process' in sys.orig_argv:\n"
            f"    from {__name__} import hold\n"
            f"    hold({str(self._folder)!r})\n"
        )
        root = Path(__file__).parents[2]
        self.settings = {"PYTHONPATH": os.pathsep.join(map(str, (self._folder, root)))}

    def release(self):
        (self._folder / "released").touch()

    def begun(self):
        return [json.loads(path.read_text()) for path in self._folder.glob("*.json")]

    def running(self):
        return [child for child in self.begun() if _is_locked(self._folder / f"{child['pid']}")]


def hold(folder):
    """In the child. Its lock shows that it is alive, where a pid could be a zombie's."""
    from games.strategy.solving import solver

    folder, solve = Path(folder), solver.solve

    def held(rules):
        lock = os.open(folder / str(os.getpid()), os.O_CREAT | os.O_WRONLY)
        fcntl.flock(lock, fcntl.LOCK_EX)
        child = {"pid": os.getpid(), "parent": os.getppid(), "nice": os.nice(0)}
        note = folder / f"{os.getpid()}.partial"
        note.write_text(json.dumps(child | {"django": "django" in sys.modules}))
        note.rename(note.with_suffix(".json"))
        until((folder / "released").exists, patience=300)
        return solve(rules)

    solver.solve = held


def _is_locked(path):
    with path.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
