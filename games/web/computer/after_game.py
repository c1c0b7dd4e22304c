"""Where a game against one bot leaves its player on the ladder."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.careers import ladder
from games.models import Status
from games.players.guests import player_of
from games.protocol.refusals import NotFound, refusal_json
from games.tables.edits.membership import person_in
from games.tables.storage.loading import load


@never_cache
@require_safe
def standing(request: HttpRequest, code: str) -> JsonResponse:
    """`records` is null unless the game counts on the visitor's own ladder."""
    try:
        state = load(code)
    except NotFound as refusal:
        return JsonResponse(refusal_json(refusal), status=404)
    seat, level = state.seat_of(player_of(request)), ladder.opponent_at(state)
    finished = state.table.status == Status.FINISHED
    if not (finished and level and seat and person_in(state, seat) == seat.player_id):
        return JsonResponse({"records": None, "step_up": None})
    records = ladder.records_after(state, seat, level)
    won = state.game is not None and state.game.winner == seat.number
    step_up = ladder.step_up(records, level) if won else None
    return JsonResponse({"records": records, "step_up": step_up})
