"""The site's one advisor, which also reads the tables that the operator or the site has solved."""

import asyncio
from contextlib import suppress

from django.conf import settings

from games.engine import Rules
from games.models import Solution
from games.protocol.refusals import Unavailable
from games.runtime.threads import Pool
from games.strategy.advisor import Advisor
from games.strategy.solving.store import file_name

SOLVED_DIR = settings.DATA_DIR / "solved"

_LOOK_EVERY_SECONDS = 1
_SOLVED = Solution.objects.filter(chances__isnull=False)

# This process's copy of the database's tables, so that no decision makes a query.
solutions: dict[str, bytes] = {}
advisor = Advisor(SOLVED_DIR, solutions)


def advisor_for(rules: Rules) -> Advisor:
    """One that knows what the database holds now, and is not swayed by what happens to it next."""
    return Advisor(SOLVED_DIR, _read({file_name(rules)}))


async def follow_solutions(pool: Pool) -> None:
    while True:
        with suppress(Unavailable):
            await pool.run(copy_solutions)
        await asyncio.sleep(_LOOK_EVERY_SECONDS)


def copy_solutions() -> None:
    names = set(_SOLVED.values_list("name", flat=True))
    for evicted in solutions.keys() - names:
        del solutions[evicted]
    solutions.update(_read(names - solutions.keys()))


def _read(names: set[str]) -> dict[str, bytes]:
    rows = _SOLVED.filter(name__in=names).values_list("name", "chances")
    return {name: bytes(chances or b"") for name, chances in rows}
