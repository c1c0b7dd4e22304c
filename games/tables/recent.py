"""Games in progress as this process last saved them, so that a move need not read them back.

Another process may have moved since. Then the swap fails or the move seems illegal, and either
way it is tried again from the database.
"""

from contextlib import suppress

from django.utils import timezone

from games.models import Status
from games.tables.state import TableState

_MOST = 5000
_states: dict[str, TableState] = {}


def take(code: str) -> TableState | None:
    """Taken out, so that no two threads edit it and a failed edit leaves no trace."""
    if state := _states.pop(code, None):
        state.now, state.new_events = timezone.now(), []
    return state


def keep(state: TableState) -> None:
    _states.pop(state.table.code, None)
    if state.table.status == Status.PLAYING:
        _states[state.table.code] = state
    if len(_states) > _MOST:
        with suppress(RuntimeError):  # another thread got in between
            _states.pop(next(iter(_states)), None)
