"""How many tables an address may open, and how many wrong codes it may try."""

from functools import reduce
from operator import or_

from django.db.models import Q
from django.utils.translation import gettext_noop

from farkelsite.accounts.models import Player
from farkelsite.http.limits import wider_network_of
from games.models import Table, Tournament
from games.protocol.refusals import RateLimited
from games.runtime.quota import Quota
from games.tables.codes import read_code

NEW_TABLES = Quota(
    "tables", 300, seconds=600, too_many=gettext_noop("Too many new tables from your network.")
)
WRONG_CODES = Quota(
    "codes",
    100,
    seconds=600,
    too_many=gettext_noop("Too many wrong table codes from your network."),
)
# One IPv6 customer can have 65,536 addresses, as `address_key` counts them.
WRONG_CODES_NEARBY = Quota("codes-48", 1000, seconds=600, too_many=WRONG_CODES.too_many)


def try_code(typed: str, address: str, player: Player | None) -> Table | None:
    """Call before revealing whether a table or a tournament has this code. Raises `RateLimited`.

    Over the limit a right code is refused too, or the refusals would mark the wrong ones.
    Codes that are no secret from the asker still work, so a prankster can't stop a class's games.
    """
    code = read_code(typed)
    if code is None:
        return None
    table = Table.objects.filter(code=code)
    found = table.only("kind", "secret").first()
    tournament = Tournament.objects.filter(code=code)
    wrong = 0 if found or tournament.exists() else 1
    try:
        WRONG_CODES.spend(address, wrong)
        if network := wider_network_of(address):
            WRONG_CODES_NEARBY.spend(network, wrong)
    except RateLimited:
        known_table = Q(public=True) | _known_to(player, "tournament__")
        known_table |= Q(seats__player=player) if player else Q()
        if not (
            table.filter(known_table).exists() or tournament.filter(_known_to(player)).exists()
        ):
            raise
    return found


def _known_to(player: Player | None, tournament: str = "") -> Q:
    ways = {"public": True} | ({"organiser": player, "entrants__player": player} if player else {})
    return reduce(or_, (Q((tournament + field, value)) for field, value in ways.items()))
