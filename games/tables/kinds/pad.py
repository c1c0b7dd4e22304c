"""A score pad: people roll real dice, and the table only keeps the score."""

from datetime import datetime

from games.tables.kinds.live import Live
from games.tables.state import TableState


class ScorePad(Live):
    name = "pad"
    real_dice = True
    draws_for_first = False
    first_released = False
    # Nobody has checked the scores. Its games are listed from their seats, and have no totals.
    has_results = False

    def countdown(self, state: TableState) -> None:
        return None

    def nudge_from(self, state: TableState) -> datetime | None:
        """Anyone at the table can enter the mover's turn."""
        return None
