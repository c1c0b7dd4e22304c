"""Lets the scenes, which name things in English, run in a language that the site ships."""

import re

import polib

from tests.support.pseudo_language import DOMAINS, MARKUP, PLACEHOLDER
from tests.support.site import ROOT

LOCALE = ROOT / "farkelsite/locale"
GAP = "\0"


class ShippedLanguage:
    """See `English`, in tour.py. It guesses, which is enough for photographs but not for tests."""

    settings = {}

    def __init__(self, code):
        self.locale = code
        catalogues = [polib.pofile(LOCALE / code / f"LC_MESSAGES/{name}.po") for name in DOMAINS]
        self._messages = [
            (_with_gaps(source), _with_gaps(text))
            for catalogue in catalogues
            for entry in catalogue
            for source in filter(None, (entry.msgid, entry.msgid_plural))
            for text in filter(None, (entry.msgstr, *entry.msgstr_plural.values()))
        ]

    def name(self, english):
        """By the messages that are just these words, or else by those that have them."""
        whole = [text for source, text in self._messages if source == english]
        return _any_of(whole or self._having(english.lower(), str.lower) or [english])

    def pattern(self, english):
        """It may be a name, so the English will do too. A phrase of many messages is let pass."""
        filled = [
            text
            for source, text in self._messages
            if re.search("[a-z]{3}", source) and _any_of([source]).search(english)
        ]
        found = [*self._having(english), *filled]
        is_put_together = " " in english and not found
        return re.compile(".") if is_put_together else _any_of([*found, english])

    def _having(self, english, fold=str):
        words = re.sub(r"\d[\d,]*", GAP, english)
        return [
            text for source, text in self._messages if words.strip(GAP) and words in fold(source)
        ]


def _with_gaps(message):
    return re.sub(f"{PLACEHOLDER}|{MARKUP}", GAP, message)


def _any_of(texts):
    either = "|".join(re.escape(text.strip(GAP)) for text in texts)
    either = re.sub(r"(?<=\d),(?=\d)", r"\\D?", either)
    return re.compile(re.sub(r"\\?\s", r"\\s+", either).replace(GAP, ".*"))
