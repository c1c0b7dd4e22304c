"""Keeping apart the names of accounts, of guests and of the site's own bots."""

import re
from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from farkelsite.text import NAME_LENGTH, clean_name, folded, shortened

# These are stored, and sent to programs, in English. `shown` translates them for a reader.
BOT_NAMES = {
    # Translators: A bot's name at a table, where there is little room.
    "easy": gettext_noop("Easy Bot"),
    "steady": gettext_noop("Steady Bot"),
    "expert": gettext_noop("Expert Bot"),
}
DELETED_NAME = gettext_noop("Deleted player")
# Of a guest who has so far played only alone, or against the computer.
NO_NAME = gettext_noop("Guest")

_GUEST_MARK = " (guest)"
_RESERVED = (*BOT_NAMES.values(), DELETED_NAME)
_STORED = re.compile(rf"(.*?)({re.escape(_GUEST_MARK)})?( \(\d+\))?", re.DOTALL)
# What the site adds to a name: "Ada (2)" is the second Ada at a table.
_SITE_MARK = re.compile(r" ?\((\d+|guest)\)$")
_NUMBER = re.compile(r" ?\(\d+\)$")


def key_of(name: str) -> str:
    """The folded name that `name` could be taken for."""
    return _NUMBER.sub("", folded(name))


def is_reserved(name: str) -> bool:
    key = key_of(name)
    return any(key in _in_every_language(reserved) for reserved in _RESERVED)


@cache
def _in_every_language(stored: str) -> tuple[str, ...]:
    """How each language shows it, folded."""
    forms = []
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            forms.append(folded(shown(stored)))
    return tuple(forms)


def shown(name: str) -> str:
    """With the site's part in the reader's language. Scripts use static/js/lib/names.js."""
    parts = _STORED.fullmatch(name)
    assert parts is not None
    own, guest, number = parts.groups("")
    if guest:
        own = gettext("%(name)s (guest)") % {"name": own}
    elif own in (*_RESERVED, NO_NAME):
        own = gettext(own)
    return own + number


def is_marked(name: str) -> bool:
    key = folded(name)
    return bool(_SITE_MARK.search(key)) or key.endswith(_in_every_language(_GUEST_MARK))


def unmarked(name: str) -> str:
    """Folded, and without anything that the site has added."""
    return _SITE_MARK.sub("", key_of(name))


def marked_as_guest(name: str) -> str:
    return shortened(name, NAME_LENGTH - len(_GUEST_MARK)).rstrip() + _GUEST_MARK


def validate_username(username: str) -> None:
    key = folded(clean_name(username))
    # A username is also part of an address.
    if "/" in key or not any(character.isalnum() for character in key):
        raise ValidationError(
            gettext("A username needs a letter or a digit, and can't contain “/”.")
        )
    if is_marked(username):
        raise ValidationError(gettext("A username can't end in “(guest)” or a number in brackets."))
    if is_reserved(username):
        raise ValidationError(gettext("That username is taken."))
