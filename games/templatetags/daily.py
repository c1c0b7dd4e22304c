from typing import Any

from django import template

from games.daily import streaks
from games.players.guests import player_of
from games.web.daily.today import today_of

register = template.Library()


@register.inclusion_tag("daily/today.html", takes_context=True)
def todays_game(context: template.RequestContext) -> dict[str, Any]:
    player, today = player_of(context.request), today_of(context.request)
    if player is None:
        return {}
    game = player.daily_games.filter(day=today, practice=False).select_related("table").first()
    is_over = bool(game and game.table.is_over)
    streak = streaks.streak(streaks.finished_dates(player), today, still_open=not is_over)
    return {"today": today, "game": game, "is_over": is_over, "streak": streak}
