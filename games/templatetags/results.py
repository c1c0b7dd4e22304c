"""What a chat app shows of a link to a game that is over."""

from collections.abc import Sequence

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from farkelsite.accounts.names import shown
from games.models import Table
from games.protocol import shapes
from games.tables.kinds.base import KINDS, Kind

register = template.Library()


@register.simple_tag
def result_title(seats: Sequence[shapes.Seat], winner: int | None) -> str:
    if len(seats) == 1:
        values = {"name": shown(seats[0]["name"]), "score": intcomma(seats[0]["score"])}
        return _("%(name)s scored %(score)s at Farkel") % values
    if winner is None:
        return _("A game of Farkel with no winner")
    return _("%(name)s won at Farkel") % {"name": shown(seats[winner]["name"])}


@register.simple_tag
def result_scores(seats: Sequence[shapes.Seat]) -> str:
    def entry(seat: shapes.Seat) -> str:
        words = (
            _("%(name)s: %(score)s (resigned)") if seat["resigned"] else _("%(name)s: %(score)s")
        )
        return words % {"name": shown(seat["name"]), "score": intcomma(seat["score"])}

    ranked = sorted(seats, key=lambda seat: (seat["place"] or 0, seat["resigned"], -seat["score"]))
    return " · ".join(map(entry, ranked))


@register.filter
def kind_of(table: Table) -> Kind:
    return KINDS[table.kind]
