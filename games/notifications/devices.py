"""The browsers that a player has subscribed to Web Push."""

import re
import secrets
from base64 import urlsafe_b64decode
from collections.abc import Iterator
from contextlib import contextmanager

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone, translation

from farkelsite.accounts.models import Player
from games.models import PushDevice
from games.protocol.refusals import BadMessage

MOST_DEVICES = 10
_IN_SESSION = "push_browser_id"
_AUTH_BYTES = 16

# So narrow that no two URL parsers could disagree about the host.
_ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(:\d+)?)/[\w.~:/?=&%+!$,;*-]*", re.ASCII)
_BROWSER_MAKERS = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
# What a User-Agent says, and what to call it. Many name their rivals too, so the order matters.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "AppleWebKit": "Safari",
}
_SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}


def service_of(endpoint: str) -> str | None:
    """The endpoint's origin, if it is a push service's. Any visitor can name an endpoint."""
    origin = (parts := _ENDPOINT.fullmatch(endpoint)) and parts["origin"]
    known = origin and (_BROWSER_MAKERS.fullmatch(origin) or origin in settings.PUSH_ORIGINS)
    return origin if known else None


def add(request: HttpRequest, player: Player, endpoint: str, p256dh: str, auth: str) -> None:
    """An endpoint that was someone else's becomes this player's. Raises `BadMessage`."""
    if service_of(endpoint) is None:
        raise BadMessage("endpoint: That is not at a push service that this site knows.")
    _check_keys(p256dh, auth)
    in_browser = request.user == player
    fields = {
        "player": player,
        "p256dh": p256dh,
        "auth": auth,
        "browser_id": _browser_id(request.session) if in_browser else "",
        "label": _label(request.headers.get("User-Agent", "")),
        "language": translation.get_language(),
        "added_at": timezone.now(),
    }
    with transaction.atomic():
        # Locked, so that two at once can't both be the tenth.
        Player.objects.lock(player.pk)
        PushDevice.objects.update_or_create(endpoint=endpoint, defaults=fields)
        _forget_oldest(player)


def in_this_browser(request: HttpRequest) -> QuerySet[PushDevice]:
    browser_id = request.session.get(_IN_SESSION)
    if not browser_id or not request.user.is_authenticated:
        return PushDevice.objects.none()
    return request.user.push_devices.filter(browser_id=browser_id)


def forget_others(request: HttpRequest, player: Player) -> None:
    """For when the player's other browsers are logged out."""
    player.push_devices.exclude(pk__in=in_this_browser(request)).delete()


@contextmanager
def changing_player(request: HttpRequest) -> Iterator[None]:
    """Around a log-in or log-out, which empties the session.

    This browser's devices stay only if they now belong to whoever is logged in.
    """
    here = list(in_this_browser(request).values_list("pk", flat=True))
    yield
    left_behind = PushDevice.objects.filter(pk__in=here)
    if request.user.is_authenticated:
        if here:
            kept = left_behind.filter(player=request.user)
            kept.update(browser_id=_browser_id(request.session))
        left_behind = left_behind.exclude(player=request.user)
        _forget_oldest(request.user)
    left_behind.delete()


def _browser_id(session: SessionBase) -> str:
    return str(session.setdefault(_IN_SESSION, secrets.token_hex(16)))


def _forget_oldest(player: Player) -> None:
    newest_first = player.push_devices.order_by("-added_at", "-pk").values_list("pk", flat=True)
    player.push_devices.filter(pk__in=list(newest_first[MOST_DEVICES:])).delete()


def _check_keys(p256dh: str, auth: str) -> None:
    try:
        point, secret = urlsafe_b64decode(p256dh + "=="), urlsafe_b64decode(auth + "==")
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if not point.startswith(b"\x04") or len(secret) != _AUTH_BYTES:
            raise ValueError
    except ValueError:
        raise BadMessage("keys: Send an uncompressed P-256 point and 16 bytes.") from None


def _label(agent: str) -> str:
    found = (
        next((name for sign, name in names.items() if sign in agent), None)
        for names in (_BROWSERS, _SYSTEMS)
    )
    return " · ".join(filter(None, found))
