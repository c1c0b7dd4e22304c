"""How a page asks for its scripts and stylesheets."""

import re

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString

from farkelsite.http.browser_security import INLINE_SCRIPT
from farkelsite.http.joined_files import address_of

register = template.Library()

_STYLESHEET = '<link rel="stylesheet" href="{}">'
_MODULE = '<script type="module" src="{}"></script>'


@register.simple_block_tag
def joined(content: str) -> SafeString:
    """Puts one tag in place of the stylesheets', and one in place of the modules'.

    Under `runserver` the files stay apart, so that an error names its file and line.
    """
    for tag in () if settings.SERVESTATIC_AUTOREFRESH else (_STYLESHEET, _MODULE):
        pattern = re.compile(r"\s*" + tag.format(re.escape(settings.STATIC_URL) + '([^"]+)'))
        if paths := pattern.findall(content):
            content = pattern.sub("", content) + tag.format(settings.STATIC_URL + address_of(paths))
    return SafeString(content)


@register.simple_tag
def preload_page_scripts(own: str) -> SafeString:
    """Fetch, in the background, the scripts of a page that adds `own` to those of base.html."""
    if settings.SERVESTATIC_AUTOREFRESH:
        return SafeString()
    paths = ["js/page/main.js", "js/notifications/tidying.js", own, "js/calls/main.js"]
    link = '<link rel="modulepreload" fetchpriority="low" href="{}{}">'
    return format_html(link, settings.STATIC_URL, address_of(paths))


@register.simple_tag
def retry_loading() -> SafeString:
    return SafeString(f"<script>{INLINE_SCRIPT}</script>")
