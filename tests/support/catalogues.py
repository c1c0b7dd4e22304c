"""The shipped translations, as their .po files have them."""

import re
from functools import cache

import polib

from farkelsite.config.languages import LOCALE_DIR

LANGUAGES = sorted(path.parents[1].name for path in LOCALE_DIR.glob("*/LC_MESSAGES/django.po"))
DOMAINS = ("django", "djangojs")
# A table's or a tournament's, whose random letters may spell a word.
CODE = r"\b[A-Z\d]{4} ?[A-Z\d]{4}\b"


@cache
def entries(language, domain):
    return polib.pofile(LOCALE_DIR / language / "LC_MESSAGES" / f"{domain}.po")


def english_of(entry):
    return [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid]


def translations_of(entry):
    return [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def said(language, message, context=None):
    """So that a test outlives a correction to the wording."""
    found = (entries(language, domain).find(message, msgctxt=context) for domain in DOMAINS)
    return translations_of(next(entry for entry in found if entry))[0]


def _words(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"%\(\w+\)s|<[^>]+>", " ", text).lower()))


@cache
def _english_only(language):
    every = [entry for domain in DOMAINS for entry in entries(language, domain)]
    english = _words(" ".join(text for entry in every for text in english_of(entry)))
    return english - _words(" ".join(text for entry in every for text in translations_of(entry)))


def english_in(text, language):
    """The words of `text` that the site's English uses, and its translation never does."""
    return _words(re.sub(CODE, " ", text)) & _english_only(language)
