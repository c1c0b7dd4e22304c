"""`/players/NAME`. No query here reads more as a player's history grows."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from farkelsite.accounts.models import Player
from farkelsite.http.errors import error_page
from games.lobby import invitations, listing
from games.models import Career, Rivalry
from games.players.guests import player_of
from games.process import Process
from games.web.profiles.chart import error_chart, rating_chart
from games.web.profiles.history import newest_first, page_of_games
from games.web.profiles.leaderboard import page_of, place_of
from games.web.profiles.pads import page_of_pads
from games.web.profiles.tournaments import page_of_places

GAMES_CHARTED = 100


@never_cache
@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = Player.objects.named(name.rstrip("/")).select_related("career", "rating").first()
    if player is None or not player.is_active:
        return _nobody(request)
    viewer = player_of(request)
    career = getattr(player, "career", Career())
    rating = getattr(player, "rating", None) if player.can_be_rated else None
    page, history = page_of_games(player, request.GET.get("page"), viewer)
    with_a_rating = newest_first(player).filter(rating_after__isnull=False)
    rated = list(with_a_rating[:GAMES_CHARTED]) if rating else []
    with_a_review = newest_first(player).filter(decisions__gt=0)
    reviewed = list(with_a_review[:GAMES_CHARTED]) if career.decisions else []
    place = rating and place_of(rating)
    context = {
        "player": player,
        "career": career,
        "rating": rating,
        "place": place,
        "place_page": place and page_of(place),
        "rating_chart": rating_chart(rated[::-1]),
        "error_chart": error_chart(reviewed[::-1]),
        "rivalry": viewer and Rivalry.objects.filter(player=viewer, rival=player).first(),
        "live_code": listing.game_of(Process.current().sockets.presence, player),
        "page": page,
        "history": history,
        "places": page_of_places(player, request.GET.get("tournaments")),
    }
    if viewer == player:
        context["pads"] = page_of_pads(player, request.GET.get("pads"))
    elif viewer:
        context["may_challenge"] = invitations.invitable_by(viewer).filter(pk=player.pk).exists()
        context["blocked"] = viewer.blocks.filter(blocked=player).exists()
    return render(request, "players/profile.html", context)


@require_safe
def profile_by_id(request: HttpRequest, player_id: UUID) -> HttpResponse:
    """For links from a table, where a seat's name may have a number added to it."""
    player = Player.objects.filter(pk=player_id, username__isnull=False).first()
    return redirect(player) if player else _nobody(request)


def _nobody(request: HttpRequest) -> HttpResponse:
    advice = gettext("No account has that name. Guests have no profile until they sign up.")
    return error_page(request, 404, gettext("No such player"), advice)
