"""Tidying what people type, so that it can be stored anywhere and shown to anyone."""

import unicodedata
from typing import Literal

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy, ngettext_lazy

NAME_LENGTH = 24
# Normalising a run of marks takes quadratic time, so longer text is never normalised.
LONGEST_INPUT = 2000

_SURROGATE = regex.compile(r"\p{Cs}")
# Direction controls would reorder the text around a name.
_CONTROLS = regex.compile(r"(?!\s)\p{Cc}|\p{Bidi_Control}")
# Joiners and the like take no room, so marks go on piling up across them.
_PILE_OF_MARKS = regex.compile(r"(\p{M}(?:\p{Cf}*+\p{M}){4})(?:\p{Cf}*+\p{M})+")
_BLANK = r"\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}"
_VISIBLE = regex.compile(rf"(?![{_BLANK}])[\p{{L}}\p{{N}}\p{{P}}\p{{S}}]")
_INVISIBLE = regex.compile(f"[{_BLANK}]")
# Turkish pairs its four i's otherwise than English does, and a phone curls an apostrophe.
_TYPED_ALIKE = str.maketrans("ı‘’", "i''")
_DOT_ON_AN_I = regex.compile(r"(?<=i)\N{COMBINING DOT ABOVE}+")

Noun = Literal["name", "label", "message"]
_NOT_UNICODE = {
    "name": gettext_lazy("A name must be valid Unicode."),
    "label": gettext_lazy("A label must be valid Unicode."),
    "message": gettext_lazy("A message must be valid Unicode."),
}
_TOO_LONG = {
    "name": ngettext_lazy(
        "A name can have at most %(count)s character.",
        "A name can have at most %(count)s characters.",
        "count",
    ),
    "label": ngettext_lazy(
        "A label can have at most %(count)s character.",
        "A label can have at most %(count)s characters.",
        "count",
    ),
    "message": ngettext_lazy(
        "A message can have at most %(count)s character.",
        "A message can have at most %(count)s characters.",
        "count",
    ),
}
_NOTHING_TO_SEE = {
    "name": gettext_lazy("A name needs at least one visible character."),
    "label": gettext_lazy("A label needs at least one visible character."),
    "message": gettext_lazy("A message needs at least one visible character."),
}


def clean_line(text: str, noun: Noun, limit: int) -> str:
    """One tidy line with something visible in it, or a `ValidationError` about the `noun`."""
    if _SURROGATE.search(text):
        raise ValidationError(_NOT_UNICODE[noun])
    line = " ".join(_CONTROLS.sub("", text).split())
    if len(line) <= LONGEST_INPUT:
        line = unicodedata.normalize("NFC", line)
    if len(line) > limit:
        raise ValidationError(_TOO_LONG[noun], params={"count": limit})
    if not _VISIBLE.search(line):
        raise ValidationError(_NOTHING_TO_SEE[noun])
    return _PILE_OF_MARKS.sub(r"\1", line)


def clean_name(text: str) -> str:
    return clean_line(text, "name", NAME_LENGTH)


def shortened(text: str, length: int) -> str:
    """At most `length` code points, with no emoji or accented letter cut in two."""
    ends = (grapheme.end() for grapheme in regex.finditer(r"\X", text[: length + 1]))
    return text[: max((end for end in ends if end <= length), default=length)]


def strictly_folded(name: str) -> str:
    """Stored in `Player.username_key`, which is unique, so its answers never change."""
    seen = _INVISIBLE.sub("", _CONTROLS.sub("", _SURROGATE.sub("", name)))
    return " ".join(unicodedata.normalize("NFKC", seen[:LONGEST_INPUT]).casefold().split())


def folded(name: str) -> str:
    """Equal for names that differ only in case, spacing, width, apostrophes or unseen characters.

    Stored in `Player.name_key`, so a change here needs a migration.
    """
    letters = unicodedata.normalize("NFD", strictly_folded(name)).translate(_TYPED_ALIKE)
    return unicodedata.normalize("NFC", _DOT_ON_AN_I.sub("", letters))
