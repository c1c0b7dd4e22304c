from collections.abc import Iterable

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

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
