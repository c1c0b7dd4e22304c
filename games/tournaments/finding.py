from farkelsite.accounts.models import Player
from games.models import Tournament
from games.protocol.refusals import NotFound, Why
from games.tables.codes import read_code
from games.tables.quotas import try_code


def find(typed: str, address: str, player: Player | None) -> Tournament:
    """By its code, however it was typed. Raises `RateLimited` and `NotFound`."""
    try_code(typed, address, player)
    tournament = Tournament.objects.filter(code=read_code(typed) or "").first()
    if tournament is None:
        raise NotFound(Why.no_tournament)
    return tournament
