"""A tournament's tables. The tournament seats them, with the player who begins in seat 0."""

from collections.abc import Iterator

from farkelsite.accounts.models import Player
from games.models import Entrant, Tournament
from games.runtime.site_clock import Now
from games.tables.draft import Draft
from games.tables.edits import playing
from games.tables.kinds.base import Due
from games.tables.kinds.live import Live
from games.tables.kinds.pad import ScorePad
from games.tables.kinds.quick import Quick, arrive_by
from games.tables.state import TableState


class TournamentTable(Quick):
    name = "tournament"
    reported_as = Live.name
    from_queue = False
    has_rematch = False
    fixed_seats = True
    draws_for_first = False

    def is_rated(self, state: TableState) -> bool:
        return False

    def due_while_waiting(self, state: TableState, now: Now) -> Iterator[Due]:
        if all(seat.arrived for seat in state.seats):
            yield from super().due_while_waiting(state, now)
        else:
            yield Due(arrive_by(state.table), _start_with_stand_ins)


class TournamentPad(ScorePad):
    name = "tournament_pad"
    reported_as = ScorePad.name
    has_host = False
    has_rematch = False
    fixed_seats = True

    def may_keep_score(self, state: TableState, player: Player) -> bool:
        code = state.table.tournament_id or ""
        removed = player.entries.filter(tournament=code, state=Entrant.State.REMOVED)
        if super().may_keep_score(state, player) and not removed.exists():
            return True
        return Tournament.objects.filter(pk=code, organiser=player).exists()


def _start_with_stand_ins(draft: Draft) -> None:
    for seat in draft.seats:
        if not seat.arrived:
            seat.away_since = draft.now
    playing.start(draft)
