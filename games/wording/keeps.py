"""Keeps and combinations in the reader's language. Scripts use static/js/game/keep_names.js."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine import Combination, Keep
from games.engine.combinations import part_code, reading_code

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
    parts = reading_code(keep.reading).split("+")
    if len(parts) == 2 and parts[0] == parts[1]:
        return _("%(dice)s twice") % {"dice": _part(parts[0])}
    return " + ".join(map(_part, parts))


def combination_name(combination: Combination) -> str:
    return capfirst(_part(part_code(combination)))


def _part(code: str) -> str:
    if code in _OF_SEVERAL_FACES:
        return _(_OF_SEVERAL_FACES[code])
    count, face = code.split("x")
    return _(_OF_A_KIND[int(count) - 1]) % {"face": face}
