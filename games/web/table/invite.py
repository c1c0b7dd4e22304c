"""A table's invite: the link that works from furthest away, and how far that is."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from farkelsite.config.addresses import Reach, is_loopback, network_urls, reach_of, site_url


class Invite(NamedTuple):
    link: str
    reach: Reach

    @property
    def qr_code(self) -> SafeString:
        code = segno.make(self.link, micro=False)
        title = gettext("QR code of the invite link")
        return SafeString(code.svg_inline(omitsize=True, border=3, light="#fff", title=title))

    @property
    def qr_image(self) -> str:
        return segno.make(self.link, micro=False).svg_data_uri(omitsize=True, light="#fff")


def invite_to(path: str, request: HttpRequest) -> Invite:
    site = site_url(request)
    url = urlsplit(site)
    if not settings.PUBLIC_URL and is_loopback(url.hostname or ""):
        # The host is at the server's own keyboard, but their friends' phones are not.
        site = next(iter(network_urls(settings.LISTEN_HOST, url.port or 80)), site)
    return Invite(site + path, reach_of(urlsplit(site).hostname or ""))
