"""Keeping apart the names of accounts, of guests and of the site's own bots."""

import re

from django.core.exceptions import ValidationError

from farkelsite.graphemes import shortened
from farkelsite.text import NAME_LENGTH, clean_name, folded

BOT_NAMES = {"easy": "Easy Bot", "steady": "Steady Bot", "expert": "Expert Bot"}
DELETED_NAME = "Deleted player"
# Of a guest who has so far played only alone, or against the computer.
NO_NAME = "Guest"

_GUEST_MARK = " (guest)"
_RESERVED = {folded(name) for name in (*BOT_NAMES.values(), DELETED_NAME)}
# What the site adds to a name: "Ada (2)" is the second Ada at a table.
_SITE_MARK = re.compile(r" ?\((\d+|guest)\)$")
_NUMBER = re.compile(r" ?\(\d+\)$")


def key_of(name: str) -> str:
    """The folded name that `name` could be taken for."""
    return _NUMBER.sub("", folded(name))


def is_reserved(name: str) -> bool:
    return key_of(name) in _RESERVED


def is_marked(name: str) -> bool:
    return bool(_SITE_MARK.search(folded(name)))


def unmarked(name: str) -> str:
    """Folded, and without anything that the site has added."""
    return _SITE_MARK.sub("", key_of(name))


def marked_as_guest(name: str) -> str:
    return shortened(name, NAME_LENGTH - len(_GUEST_MARK)).rstrip() + _GUEST_MARK


def validate_username(username: str) -> None:
    key = folded(clean_name(username))
    # A username is also part of an address.
    if "/" in key or not any(character.isalnum() for character in key):
        raise ValidationError("A username needs a letter or a digit, and can't contain “/”.")
    if is_marked(username):
        raise ValidationError("A username can't end in “(guest)” or a number in brackets.")
    if is_reserved(username):
        raise ValidationError("That username is taken.")
