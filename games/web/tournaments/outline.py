"""A tournament in two lines: its format, and about how long it will take."""

from django.utils.translation import ngettext

from games.engine import PRESETS, Rules
from games.engine.rules import nearest_preset
from games.strategy.bots.steady import points_a_turn
from games.tournaments.organising import Plan
from games.tournaments.progress import BREAK
from games.wording.rules import rules_in_a_line

# A round lasts as long as its slowest table, and about thirty people are assumed. The turns and
# moves are fitted to games between steady bots, which tests/web/test_tournament_form.py plays
# again. The seconds are guesses at people: a move on a screen, a move with real dice, and finding
# the next table. The clock only cuts off the slowest moves, and the way that a target ends the
# game makes half a turn's difference, so both are left out.
MOVES_A_TURN = 3.4
_ONLINE_MOVE_SECONDS, _REAL_MOVE_SECONDS = 4, 8
_ONLINE_SEATING_SECONDS, _REAL_SEATING_SECONDS = 15, 120


def turns_at_slowest_table(rules: Rules, seats: int) -> float:
    """For each player. The more there are, the sooner one of them is lucky."""
    if rules.ending == "rounds":
        return rules.rounds
    # The preset's, since working it out for any house rules is too slow to do at each keystroke.
    alone = rules.target / points_a_turn(PRESETS[nearest_preset(rules)])
    return max(alone + 10 / seats - 2, 1)


def minutes_for(plan: Plan) -> float:
    moves = turns_at_slowest_table(plan.rules, plan.table_size) * plan.table_size * MOVES_A_TURN
    if plan.real_dice:
        return plan.rounds * (moves * _REAL_MOVE_SECONDS + _REAL_SEATING_SECONDS) / 60
    a_round = moves * _ONLINE_MOVE_SECONDS + _ONLINE_SEATING_SECONDS
    return (plan.rounds * a_round + (plan.rounds - 1) * BREAK.total_seconds()) / 60


def format_of(rules: Rules, rounds: int, table_size: int) -> str:
    return ngettext(
        "%(rounds)s game each, at tables of %(size)s · %(rules)s",
        "%(rounds)s games each, at tables of %(size)s · %(rules)s",
        rounds,
    ) % {"rounds": rounds, "size": table_size, "rules": rules_in_a_line(rules, in_tournament=True)}


def outline_of(plan: Plan) -> dict[str, str]:
    return {
        "format": format_of(plan.rules, plan.rounds, plan.table_size),
        "length": _length_in_words(minutes_for(plan)),
    }


def _length_in_words(minutes: float) -> str:
    if minutes < 120:
        count = max(round(minutes / 5), 1) * 5
        words = ngettext(
            "It will take about %(count)s minute.", "It will take about %(count)s minutes.", count
        )
    else:
        count = round(minutes / 60)
        words = ngettext(
            "It will take about %(count)s hour.", "It will take about %(count)s hours.", count
        )
    return words % {"count": count}
