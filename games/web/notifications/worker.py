"""The service worker, and what it asks the site."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from farkelsite.config.assets import STATIC_DIR
from games.lobby import invitations
from games.players.guests import player_of
from games.tables.storage.by_player import turns_waiting_for


@never_cache
@require_safe
def script(request: HttpRequest) -> HttpResponse:
    """At an address that no upgrade changes, and whose scope is the whole site."""
    source = (STATIC_DIR / "js/notifications/service_worker.js").read_bytes()
    return HttpResponse(source, content_type="text/javascript; charset=utf-8")


@never_cache
@require_safe
def waiting(request: HttpRequest) -> JsonResponse:
    """The codes of the tables that await something of the player."""
    if (player := player_of(request)) is None:
        return JsonResponse({"turn": [], "invitation": []})
    return JsonResponse(
        {
            "turn": list(turns_waiting_for(player.pk).values_list("table", flat=True)),
            "invitation": list(invitations.standing([player.pk]).values_list("table", flat=True)),
        }
    )
