"""The rule sets that an account has saved."""

from django.db import transaction
from django.utils import timezone

from farkelsite.accounts.models import Player
from farkelsite.text import folded
from games.engine import Rules, make_rules
from games.models import SavedRuleSet

MOST_RULE_SETS = 20


class NameTaken(Exception):
    """The account has other rules under this name, or one that reads the same."""


class NoRoom(Exception):
    """The account has `MOST_RULE_SETS` already."""


def saved_by(player: Player | None) -> list[tuple[SavedRuleSet, Rules]]:
    """The oldest first, so that each keeps its place."""
    if player is None or player.is_guest:
        return []
    return [(row, make_rules(overrides=row.rules)) for row in player.rule_sets.order_by("pk")]


@transaction.atomic
def save(player: Player, name: str, rules: Rules, *, replace: bool = False) -> SavedRuleSet:
    """Harmless to repeat. Raises `NameTaken` and `NoRoom`."""
    # Locked, so that two saves at once can't both find room, or both find the name free.
    Player.objects.lock(player.pk)
    row = player.rule_sets.filter(name_key=folded(name)).first()
    if row is None:
        if player.rule_sets.count() >= MOST_RULE_SETS:
            raise NoRoom
        row = SavedRuleSet(player=player, name_key=folded(name))
    elif not replace and make_rules(overrides=row.rules) != rules:
        raise NameTaken
    row.name, row.rules, row.saved_at = name, rules.to_json(), timezone.now()
    row.save()
    return row
