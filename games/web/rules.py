"""The rules page, and the scoring table that it shares with the table page."""

from dataclasses import asdict
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine import PRESETS, Dice, Rules, combinations_of, farkel_chance, score
from games.engine.scoring import every_keep
from games.engine.wording import rules_in_a_line
from games.tables.snapshots import keep_json
from games.web.house_rules import RulesForm


class ScoringRow(NamedTuple):
    name: str
    dice: Dice
    points: int
    note: str = ""


# One pictured example stands for each kind of combination that has many.
_EXAMPLES: dict[str, list[Dice]] = {
    "multiple": [(4,) * 4, (4,) * 5, (4,) * 6],
    "three_pairs": [(2, 2, 4, 4, 6, 6)],
    "four_and_pair": [(3, 3, 3, 3, 6, 6)],
    "two_triplets": [(2, 2, 2, 4, 4, 4)],
}
_NOTHING: Dice = (2, 2, 3, 4, 6, 6)
_OF_A_KIND = {4: "Four of a kind", 5: "Five of a kind", 6: "Six of a kind"}


def scoring_rows(rules: Rules) -> list[ScoringRow]:
    rows = []
    for part in combinations_of(rules):
        if part.dice not in _EXAMPLES.get(part.kind, [part.dice]):
            continue
        if part.kind == "multiple":
            times = part.points // (100 * part.dice[0])
            note = "any face" if rules.multiples == "flat" else f"{times} × the three"
            rows.append(ScoringRow(_OF_A_KIND[len(part.dice)], part.dice, part.points, note))
        else:
            rows.append(ScoringRow(part.name, part.dice, part.points))
    if keep := score(rules, _NOTHING):
        rows.append(ScoringRow(keep.name, keep.dice, keep.points, "six dice, none scoring"))
    return rows


def keeps_explained(rules: Rules) -> dict[str, dict[str, Any]]:
    """Every legal keep by its faces, such as "115", so that the dice picker needs no rules."""
    return {
        "".join(map(str, keep.dice)): keep_json(keep)
        | {"reading": [asdict(part) for part in keep.reading]}
        for keep in every_keep(rules)
    }


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    link = RulesForm(request.GET)
    shown = link.rules()
    context = {
        "rules": shown,
        "rules_line": rules_in_a_line(shown),
        "problems": [problem for problems in link.errors.values() for problem in problems],
        "presets": [(name, preset == shown) for name, preset in PRESETS.items()],
        "scoring": scoring_rows(shown),
        "keeps": keeps_explained(shown),
        "risks": [(dice, 100 * farkel_chance(shown, dice)) for dice in range(6, 0, -1)],
    }
    return render(request, "rules.html", context)
