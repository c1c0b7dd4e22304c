"""Whole games between bots, as a table would record them."""

from dataclasses import replace

from games.engine import CLASSIC, Rules, start
from games.engine.rules import POINT_RANGES
from games.strategy.advisor import Advisor
from games.strategy.bots.arena import play_out
from games.strategy.seeded_dice import SeededDice

ADVISOR = Advisor()
SHORT = replace(CLASSIC, target=2500)
# Every combination is worth the most that it can be, so a full hand never farkels.
RICH = Rules(
    short_straights=True,
    **{field: most for field, (_, most) in POINT_RANGES.items() if most == 10_000},
)


def recorded(rules, levels, seed, by="player"):
    game, events = start(rules, len(levels), seed % len(levels))
    for step in play_out(game, levels, ADVISOR, SeededDice(seed)):
        events += [{**event, "by": by} for event in step.events]
    return [{**event, "n": n} for n, event in enumerate(events)]
