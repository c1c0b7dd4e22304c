"""Keeps and combinations in the reader's language. Scripts use static/js/game/keep_names.js."""

from collections import Counter

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine import Combination, Keep

_OF_A_KIND = (
    # Translators: Dice that show the same face. These stand alone, in lists and within sentences.
    gettext_noop("one %(face)s"),
    gettext_noop("two %(face)ss"),
    gettext_noop("three %(face)ss"),
    gettext_noop("four %(face)ss"),
    gettext_noop("five %(face)ss"),
    gettext_noop("six %(face)ss"),
)
_OF_SEVERAL_FACES = {
    "low_straight": gettext_noop("low straight"),
    "high_straight": gettext_noop("high straight"),
    "straight": gettext_noop("straight"),
    "full_house": gettext_noop("full house"),
    "three_pairs": gettext_noop("three pairs"),
    "four_and_pair": gettext_noop("four and a pair"),
    "two_triplets": gettext_noop("two triplets"),
    "nothing": gettext_noop("nothing at all"),
}


def keep_name(keep: Keep) -> str:
    """Such as "Three 4s + two 1s"."""
    return capfirst(keep_in_a_sentence(keep))


def keep_in_a_sentence(keep: Keep) -> str:
    return " + ".join(_part(part, times) for part, times in Counter(keep.reading).items())


def combination_name(combination: Combination) -> str:
    return capfirst(_part(combination, 1))


def _part(part: Combination, times: int) -> str:
    face = {"face": part.dice[0]}
    match part.kind:
        case "single":
            return _(_OF_A_KIND[times - 1]) % face
        case "triple" | "multiple":
            name = _(_OF_A_KIND[len(part.dice) - 1]) % face
            return name if times == 1 else _("%(dice)s twice") % {"dice": name}
        case "short_straight":
            return _(_OF_SEVERAL_FACES["low_straight" if part.dice[0] == 1 else "high_straight"])
    return _(_OF_SEVERAL_FACES[part.kind])
