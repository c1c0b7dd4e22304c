"""An answer beside the best move: what it cost, and why."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Move
from games.models import Question
from games.practice.problems import Problem
from games.strategy.reviewing.verdicts import POINTS, Unit
from games.wording.moves import what_follows, why_better


def verdict_on(problem: Problem, move: Move, question: Question) -> dict[str, Any]:
    """Whoever is right is told what is wrong with the move that was played, or is obvious."""
    game, best, right = problem.game, problem.best, problem.is_right(move)
    tempting = problem.move(question.tempting)
    assert tempting is not None
    worse = tempting if right else move
    in_game = _("In the game") if question.table_id else _("The obvious move")
    labels = {best: _("Best"), move: _("Your move"), tempting: in_game}
    labels[move] = _("Best, and your move") if move == best else _("Your move")
    if not right and question.puzzle and move != tempting:
        del labels[tempting]
    worths = (problem.worths[best], problem.worths[worse])
    ceiling, in_points = game.ceiling(best.seat), problem.unit is POINTS
    return {
        "right": right,
        "is_best": move == best,
        "moves": [_row(problem, each, label) for each, label in labels.items()],
        "reason": why_better(game.rules, problem.turn, best, worse, worths, ceiling, in_points),
        "exact": problem.exact,
    }


def cost_text(unit: Unit, cost: float) -> str:
    if unit is POINTS:
        points = round(cost)
        sentence = ngettext("Gave up %(points)s point", "Gave up %(points)s points", points)
        return sentence % {"points": intcomma(points)}
    return _("Gave up %(percent)s%% of a win") % {"percent": floatformat(100 * cost, 1)}


def _row(problem: Problem, move: Move, label: str) -> dict[str, Any]:
    right = problem.is_right(move)
    return {
        "label": label,
        "keep": move.keep,
        "action": what_follows(problem.game.rules, problem.turn, move),
        "right": right,
        "cost": None if right else cost_text(problem.unit, problem.cost(move)),
    }
