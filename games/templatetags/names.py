"""How a name or a table's code gets onto a page. Scripts use static/js/lib/names.js."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from farkelsite.accounts.names import shown

register = template.Library()
# For a title or an attribute, which can't hold an element.
register.filter("shown_name", shown)


@register.filter
def as_name(name: str, classes: str = "") -> SafeString:
    """A player's, in which only the part that the site gave is in the reader's language."""
    return as_typed(shown(name), classes)


@register.filter
def as_typed(text: str, classes: str = "") -> SafeString:
    """Its direction does not spread, and a browser's translator leaves it alone."""
    styled = format_html(' class="{}"', classes) if classes else ""
    return format_html('<bdi{} translate="no">{}</bdi>', styled, text)


@register.filter
def as_code(code: str) -> SafeString:
    """In two halves, to be read out."""
    return as_typed(f"{code[:4]} {code[4:]}", "code")
