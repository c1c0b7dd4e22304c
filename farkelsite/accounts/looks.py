"""The colours and avatars that a player can choose. Their names are stored, so they never change.

static/css/site/avatars.css has a rule for each.
"""

from typing import NamedTuple
from zlib import crc32

from django.db import models
from django.utils.translation import pgettext_lazy

# Only bots have it, so that nobody can pass for one.
BOT_AVATAR = "robot"


class Colour(models.TextChoices):
    """Handed out in this order, so that a small table has those that differ most."""

    ORANGE = "orange", pgettext_lazy("colour", "Orange")
    BLUE = "blue", pgettext_lazy("colour", "Blue")
    PURPLE = "purple", pgettext_lazy("colour", "Purple")
    GREEN = "green", pgettext_lazy("colour", "Green")
    PINK = "pink", pgettext_lazy("colour", "Pink")
    GOLD = "gold", pgettext_lazy("colour", "Gold")
    TEAL = "teal", pgettext_lazy("colour", "Teal")
    GREY = "grey", pgettext_lazy("colour", "Grey")


class Avatar(models.TextChoices):
    FOX = "fox", pgettext_lazy("avatar", "Fox")
    OWL = "owl", pgettext_lazy("avatar", "Owl")
    CAT = "cat", pgettext_lazy("avatar", "Cat")
    FROG = "frog", pgettext_lazy("avatar", "Frog")
    BEAR = "bear", pgettext_lazy("avatar", "Bear")
    RABBIT = "rabbit", pgettext_lazy("avatar", "Rabbit")
    PENGUIN = "penguin", pgettext_lazy("avatar", "Penguin")
    LION = "lion", pgettext_lazy("avatar", "Lion")
    PANDA = "panda", pgettext_lazy("avatar", "Panda")
    KOALA = "koala", pgettext_lazy("avatar", "Koala")
    DOG = "dog", pgettext_lazy("avatar", "Dog")
    PIG = "pig", pgettext_lazy("avatar", "Pig")


class Look(NamedTuple):
    """A part that is empty has not been chosen."""

    colour: str = ""
    avatar: str = ""

    def chosen(self) -> dict[str, str]:
        return {part: value for part, value in self._asdict().items() if value}


def avatars_for(who: object) -> list[str]:
    """All of them, from the one that this id or name has until it chooses."""
    first = crc32(str(who).encode()) % len(Avatar)
    return Avatar.values[first:] + Avatar.values[:first]


def colour_for(who: object) -> str:
    """The one that this id has away from a table, until it chooses."""
    bright = [colour for colour in Colour.values if colour != Colour.GREY]
    return bright[crc32(str(who).encode()) % len(bright)]
