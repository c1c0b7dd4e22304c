"""A place in a ranking. Django's own `ordinal` makes the French for 21st "21er"."""

from django import template
from django.utils.translation import pgettext

register = template.Library()


@register.filter
def as_place(number: int) -> str:
    if number == 1:
        return pgettext("place in a ranking", "1st")
    endings = {
        # Translators: The 21st, 31st and so on.
        1: pgettext("place in a ranking", "%(number)sst"),
        2: pgettext("place in a ranking", "%(number)snd"),
        3: pgettext("place in a ranking", "%(number)srd"),
    }
    usual = pgettext("place in a ranking", "%(number)sth")
    pattern = usual if number % 100 in (11, 12, 13) else endings.get(number % 10, usual)
    return pattern % {"number": number}
