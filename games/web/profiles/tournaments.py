"""An account's places in finished tournaments."""

from django.core.paginator import Page, Paginator
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from farkelsite.accounts.models import Player
from games.lobby.tournaments import size_of
from games.models import Entrant

RESULTS_A_PAGE = 10


def page_of_places(player: Player, number: str | None) -> "Page[Entrant]":
    """Only the player is to see the name and code of one that is not `listed`."""
    listed = Q(tournament__public=True, tournament__organiser__is_active=True)
    entries: QuerySet[Entrant] = (
        player.entries.filter(place__isnull=False)
        .annotate(size=size_of("tournament"), listed=ExpressionWrapper(listed, BooleanField()))
        .select_related("tournament")
        .order_by("-pk")
    )
    return Paginator(entries, RESULTS_A_PAGE).get_page(number)
