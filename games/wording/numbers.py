from django.template.defaultfilters import floatformat
from django.utils.translation import gettext


def percent(number: float, places: int = 0) -> str:
    """`number` is out of 100."""
    return gettext("%(number)s%%") % {"number": floatformat(number, places)}
