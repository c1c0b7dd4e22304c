"""The rules page, and the blank score sheet that it offers."""

from dataclasses import asdict
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from farkelsite.http.limits import address_of
from games.engine import PRESETS, Dice, Rules, farkel_chance
from games.engine.combinations import part_code
from games.engine.rules import in_effect
from games.engine.scoring import every_keep
from games.players.guests import player_of
from games.players.rule_sets import saved_by
from games.protocol.keeps import keep_json
from games.web.rules.checking import known_to_lose
from games.web.rules.house_rules import RulesForm
from games.web.rules.scoring_table import scoring_rows
from games.wording.rules import PRESET_NAMES, rules_in_a_line

_SHEET_ROWS = 25
_SHEET_COLUMNS = 6


def keeps_explained(rules: Rules) -> dict[str, dict[str, Any]]:
    """Every legal keep by its faces, such as "115", so that the dice picker needs no rules."""
    return {
        "".join(map(str, keep.dice)): {
            **keep_json(keep),
            "reading": [asdict(part) | {"parts": part_code(part)} for part in keep.reading],
        }
        for keep in every_keep(rules)
    }


class _Piggyback(NamedTuple):
    """An example, in which the next player takes a bank over and keeps a 5."""

    banked: int
    roll: Dice
    total: int
    dice_left: int


def _piggyback_example(rules: Rules) -> _Piggyback:
    banked, roll = max(600, rules.min_bank), (5, 2, 3)[: rules.dice_count - 3]
    return _Piggyback(banked, roll, banked + 50, len(roll) - 1)


def _rules_in_link(request: HttpRequest) -> tuple[Rules, dict[str, Any]]:
    """With what both pages say of them."""
    link = RulesForm(request.GET)
    shown = link.rules()
    problems = [problem for problems in link.errors.values() for problem in problems]
    return shown, {"rules": shown, "problems": problems, "scoring": scoring_rows(shown)}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    shown, context = _rules_in_link(request)
    saved = saved_by(player_of(request))
    context |= {
        "rules_line": rules_in_a_line(shown),
        "loses": known_to_lose(shown, address_of(request)),
        "presets": [(key, PRESET_NAMES[key], preset == shown) for key, preset in PRESETS.items()],
        "saved": [(row.name, own, in_effect(own) == in_effect(shown)) for row, own in saved],
        "keeps": keeps_explained(shown),
        "piggyback": _piggyback_example(shown),
        "risks": [(n, 100 * farkel_chance(shown, n)) for n in range(shown.dice_count, 0, -1)],
    }
    return render(request, "rules.html", context)


@require_safe
def blank_sheet(request: HttpRequest) -> HttpResponse:
    shown, context = _rules_in_link(request)
    rows = shown.rounds if shown.ending == "rounds" else _SHEET_ROWS
    context |= {"rounds": range(1, rows + 1), "columns": range(_SHEET_COLUMNS)}
    return render(request, "blank_sheet.html", context)
