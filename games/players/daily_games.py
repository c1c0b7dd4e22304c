"""A guest's daily games, as they log in."""

from django.db import transaction

from farkelsite.accounts.models import Player
from games.models import DailyGame


@transaction.atomic
def pass_to_account(guest: Player, heir: Player) -> None:
    """Where both have a game for a date, the one that was started later becomes practice."""
    # Locked, as it is while they begin a game.
    Player.objects.lock(heir.pk)
    theirs = DailyGame.objects.filter(player__in=[guest, heir], practice=False)
    dates = set()
    for game in theirs.filter(day__in=guest.daily_games.values("day")).order_by("started_at"):
        if game.day_id in dates:
            theirs.filter(pk=game.pk).update(practice=True, counts=False)
        dates.add(game.day_id)
    guest.daily_games.update(player=heir)
