"""Form fields that read a rule's value in the many ways that people write it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from games.engine.rules import POINT_STEP

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# A separator counts only before exactly three digits, so "2.5" is never read as 25.
_NUMBER = re.compile(r"[-+]?(\d{1,30}|\d{1,3}([,. '’٬]\d{3}){1,9})")
_YES_OR_NO = {
    **dict.fromkeys(("true", "1", "yes", "on"), True),
    **dict.fromkeys(("false", "0", "no", "off"), False),
}


def folded(word: str) -> str:
    return word.strip().lower()


class NumberField(forms.Field):
    """A whole number, with or without its thousands marked."""

    def __init__(
        self, label: StrOrPromise, help_text: StrOrPromise = "", such_as: int = 1000
    ) -> None:
        # With autocomplete off, Back would restore the preset and not its numbers.
        widget = forms.TextInput({"inputmode": "numeric"})
        super().__init__(label=label, help_text=help_text, widget=widget)
        self._such_as = such_as

    def to_python(self, value: Any) -> int:
        text = " ".join(unicodedata.normalize("NFKC", value or "").split())
        if not _NUMBER.fullmatch(text):
            # Translators: %(rule)s is a label, such as "Three pairs". Quote it, or add a colon.
            problem = gettext("%(rule)s must be a whole number, such as %(example)s.")
            raise _at_fault(self, problem, example=intcomma(self._such_as))
        return int(re.sub(r"[^-\d]", "", text))

    def out_of_range(self, least: int, most: int) -> ValidationError:
        # Translators: %(rule)s is a label, such as "Three pairs". Quote it, or add a colon.
        problem = gettext("%(rule)s must be from %(least)s to %(most)s.")
        return _at_fault(self, problem, least=intcomma(least), most=intcomma(most))

    def off_step(self) -> ValidationError:
        # Translators: %(rule)s is a label, such as "Three pairs". Quote it, or add a colon.
        problem = gettext("%(rule)s must be a multiple of %(step)s.")
        return _at_fault(self, problem, step=intcomma(POINT_STEP))


class WordField(forms.Field):
    """One of a few words, in any case."""

    def __init__(self, label: StrOrPromise, words: Collection[str]) -> None:
        super().__init__(label=label)
        self._words = words

    def to_python(self, value: Any) -> str:
        if (word := folded(value or "")) not in self._words:
            # Translators: %(rule)s is a label, such as "Three pairs". Quote it, or add a colon.
            problem = gettext("%(rule)s must be one of %(words)s.")
            raise _at_fault(self, problem, words=", ".join(self._words))
        return word


class SwitchField(forms.Field):
    """Yes or no. Not a checkbox, which can't say no to a preset that says yes."""

    def __init__(self, label: StrOrPromise, help_text: StrOrPromise = "") -> None:
        super().__init__(label=label, help_text=help_text)

    def to_python(self, value: Any) -> bool:
        if (word := folded(value or "")) not in _YES_OR_NO:
            # Translators: %(rule)s is a label, such as "Three pairs". Quote it, or add a colon.
            # "yes" and "no" are what a link must say, so they stay in English.
            raise _at_fault(self, gettext("%(rule)s must be yes or no."))
        return _YES_OR_NO[word]


def _at_fault(field: forms.Field, problem: str, **values: str) -> ValidationError:
    return ValidationError(problem % {"rule": field.label, **values})
