"""The table of what scores, for the rules page and the table page."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext, gettext_lazy

from games.engine import Dice, Rules, combinations_of, score
from games.wording.keeps import combination_name, keep_name

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class ScoringRow(NamedTuple):
    name: StrOrPromise
    dice: Dice
    points: int
    note: StrOrPromise = ""


# One pictured example stands for each kind of combination that has many.
_EXAMPLES: dict[str, list[Dice]] = {
    "multiple": [(4,) * 4, (4,) * 5, (4,) * 6],
    "full_house": [(2, 2, 3, 3, 3)],
    "three_pairs": [(2, 2, 4, 4, 6, 6)],
    "four_and_pair": [(3, 3, 3, 3, 6, 6)],
    "two_triplets": [(2, 2, 2, 4, 4, 4)],
}
_NOTHING: Dice = (2, 2, 3, 4, 6, 6)
_NONE_SCORING = {
    5: gettext_lazy("five dice, none scoring"),
    6: gettext_lazy("six dice, none scoring"),
}
_OF_A_KIND = {
    4: gettext_lazy("Four of a kind"),
    5: gettext_lazy("Five of a kind"),
    6: gettext_lazy("Six of a kind"),
}


def scoring_rows(rules: Rules) -> list[ScoringRow]:
    rows = []
    for part in combinations_of(rules):
        if part.dice not in _EXAMPLES.get(part.kind, [part.dice]):
            continue
        if part.kind == "multiple":
            note = _how_reckoned(rules, part.points, triple=100 * part.dice[0])
            rows.append(ScoringRow(_OF_A_KIND[len(part.dice)], part.dice, part.points, note))
        else:
            rows.append(ScoringRow(combination_name(part), part.dice, part.points))
    if keep := score(rules, _NOTHING[: rules.dice_count]):
        why = _NONE_SCORING[len(keep.dice)]
        rows.append(ScoringRow(keep_name(keep), keep.dice, keep.points, why))
    return rows


def _how_reckoned(rules: Rules, points: int, triple: int) -> str:
    if rules.multiples == "flat":
        # Translators: Four of a kind scores this much whichever number the dice show.
        return gettext("any face")
    if rules.multiples == "plus_1000":
        # Translators: "The three" is what three of a kind scores.
        return gettext("the three + %(points)s") % {"points": intcomma(points - triple)}
    # Translators: "The three" is what three of a kind scores.
    return gettext("%(times)s × the three") % {"times": points // triple}
