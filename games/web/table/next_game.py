"""Where a player goes after their turn in a game over days."""

from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Seat
from games.players.guests import player_of
from games.tables.storage.by_player import turns_waiting_for


@never_cache
@require_safe
def next_game(request: HttpRequest, code: str) -> JsonResponse:
    """The most urgent other game that waits for them."""
    player = player_of(request)
    seat = player and turns_waiting_for(player.pk).exclude(table=code).first()
    if not seat:
        return JsonResponse({"next": None})
    others = Seat.objects.filter(table=seat.table_id).exclude(pk=seat.pk)
    names = list(others.values_list("name", flat=True))
    return JsonResponse({"next": {"url": reverse("table", args=[seat.table_id]), "others": names}})
