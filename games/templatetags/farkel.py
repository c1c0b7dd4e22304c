from collections.abc import Iterable

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from farkelsite.accounts.models import Player
from farkelsite.config.addresses import address_is_passing, site_url
from games.engine import Rules
from games.lobby.invitations import may_be_invited
from games.lobby.summonses import callers_of
from games.lobby.tournaments import open_entries
from games.strategy.bots.levels import LEVELS, Level
from games.web.rules.house_rules import rules_query
from games.wording.counts import how_often

register = template.Library()
register.simple_tag(address_is_passing)
register.filter(how_often)


@register.simple_tag
def dice(faces: Iterable[int | str]) -> SafeString:
    """Pictured dice, from numbers or from text such as "115"."""
    faces = list(faces)
    pictures = format_html_join("", '<i class="face" data-face="{}"></i>', zip(faces))
    label = ", ".join(map(str, faces))
    return format_html('<span class="dice" role="img" aria-label="{}">{}</span>', label, pictures)


@register.simple_tag
def icon(name: str) -> SafeString:
    href = f"{static('img/icons.svg')}#{name}"
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}"/></svg>', href)


@register.simple_tag
def bot_levels() -> tuple[Level, ...]:
    return LEVELS


@register.simple_tag
def rules_url(page: str, rules: Rules) -> str:
    """The address of "rules" or "new_table" for this rule set."""
    return f"{reverse(page)}?{rules_query(rules)}"


@register.simple_tag(takes_context=True)
def preview_image(context: template.Context) -> str:
    """Chat apps need a whole URL. An error page has no request to make one from."""
    request = context.get("request")
    return (site_url(request) if request else settings.PUBLIC_URL) + static("img/preview.png")


@register.filter
def may_be_called(user: object) -> bool:
    """A browser remembers its own seats, but an account may have sat down on another.

    A tournament seats its players wherever they are.
    """
    if not isinstance(user, Player):
        return False
    if may_be_invited(user):
        return True
    if user.is_guest:
        return open_entries().filter(player=user).exists()
    return bool(callers_of([str(user.pk)]))
