"""Advice for anyone who asks, without letting it crowd out the tables."""

from games.engine import Game
from games.runtime.advice_limits import REQUESTS, THINKING, THINKING_MS
from games.runtime.site_advisor import advisor
from games.strategy.advisor import Hint


def hint_for(address: str, game: Game) -> Hint:
    """Raises `RateLimited` and `Busy`."""
    REQUESTS.spend(address)
    with THINKING.turn(), THINKING_MS.timing(address):
        return advisor.hint(game)
