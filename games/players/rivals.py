"""The people with whom a player has finished a game."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from farkelsite.accounts.models import Player
from games.models import Block, Rivalry
from games.players import blocks


def played_lately(player: Player) -> QuerySet[Rivalry]:
    """The latest first. One who has blocked the player stays, or the list would give that away."""
    blocked = Block.objects.filter(player=player, blocked=OuterRef("rival"))
    rivals = Rivalry.objects.filter(~Exists(blocked), player=player, rival__is_active=True)
    return rivals.select_related("rival").order_by("-played_at")


def friends_of(players: Collection[str | UUID]) -> QuerySet[Rivalry]:
    """Their rivalries with those whom they have played at a private table, unless blocked."""
    blocked = blocks.between(OuterRef("player"), OuterRef("rival"))
    return Rivalry.objects.filter(~blocked, player__in=players, private=True)
