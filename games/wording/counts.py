"""How often something happened, as part of a sentence."""

from django.utils.translation import gettext, ngettext


def how_often(count: int) -> str:
    """English has no plural form for two, so "twice" is a message of its own."""
    if count == 2:
        return gettext("twice")
    return ngettext("once", "%(count)s times", count) % {"count": count}
