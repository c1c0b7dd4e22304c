"""What Django's own i18n tags leave out: dates, percentages, lists, and the page's language."""

from collections.abc import Iterable
from datetime import datetime
from functools import reduce

from django import template
from django.conf import settings
from django.template.defaultfilters import date
from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, pgettext

from farkelsite.config.languages import ENGLISH
from farkelsite.http.language_files import catalogue_url
from games.models import Rating, Seat
from games.templatetags.names import as_name
from games.wording.numbers import percent

register = template.Library()
register.filter(percent)
register.simple_tag(catalogue_url)

_UNTIL_THE_SCRIPT_RUNS = {"month": "F Y", "day": "j M Y", "minute": "j M Y, H:i e"}


@register.simple_tag
def page_language() -> str:
    language = get_language()
    return ENGLISH if language in (None, "en-us") else language


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate the name "English"."""
    return list(settings.LANGUAGES)


@register.filter
def local_time(moment: datetime, to_the: str = "day") -> SafeString:
    """The page needs js/page/dates.js, since only the browser knows the reader's time zone."""
    in_utc = date(moment, _UNTIL_THE_SCRIPT_RUNS[to_the])
    stamp = moment.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" data-to-the="{}">{}</time>', stamp, to_the, in_utc)


@register.filter
def shown_rating(rating: Rating) -> SafeString:
    """For a translated sentence, which can't hold an {% include %}."""
    return render_to_string("players/rating.html", {"rating": rating})


@register.filter
def names(seats: Iterable[Seat]) -> SafeString:
    """Ada, Ben, Cleo."""
    return _with_commas([as_name(seat.name) for seat in seats])


@register.filter
def names_in_sentence(seats: Iterable[Seat]) -> SafeString:
    """Ada, Ben and Cleo, each in bold."""
    items = [format_html("<b>{}</b>", as_name(seat.name)) for seat in seats]
    if len(items) < 2:
        return _with_commas(items)
    pattern = pgettext("end of a list", "%(first)s and %(second)s")
    return _joined(pattern, _with_commas(items[:-1]), items[-1])


def _with_commas(items: list[SafeString]) -> SafeString:
    pattern = pgettext("middle of a list", "%(first)s, %(second)s")
    return reduce(lambda first, second: _joined(pattern, first, second), items or [SafeString()])


def _joined(pattern: str, first: SafeString, second: SafeString) -> SafeString:
    return mark_safe(escape(pattern) % {"first": first, "second": second})
