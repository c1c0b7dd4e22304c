from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine import Rules
from games.web.house_rules import rules_query

register = template.Library()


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
def rules_url(page: str, rules: Rules) -> str:
    """The address of "rules" or "new_table" for this rule set."""
    return f"{reverse(page)}?{rules_query(rules)}"
