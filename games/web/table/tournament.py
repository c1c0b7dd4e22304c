"""What a table's page needs to know of its tournament."""

from typing import Any

from farkelsite.accounts.models import Player
from games.lobby.tournaments import Whereabouts
from games.models import Placing
from games.runtime.site_clock import Now
from games.tables.kinds.quick import arrive_by
from games.tables.state import TableState


def for_scripts(
    state: TableState, where: Whereabouts, viewer: Player | None, now: Now
) -> dict[str, Any]:
    tournament = where.tournament
    own = Placing.objects.filter(
        entrant__tournament=tournament, entrant__player=viewer, round=tournament.round
    )
    return {
        "round": where.round,
        "number": where.number,
        "is_organiser": viewer is not None and viewer.pk == tournament.organiser_id,
        "own_table": viewer and own.values_list("table", flat=True).first(),
        "starts_in": (arrive_by(state.table) - now.site).total_seconds(),
    }
