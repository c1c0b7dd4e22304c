"""Web Push on the wire: RFC 8030, with the encryption of RFC 8291.

pywebpush only encrypts. Its own sending follows redirects, and reads a reply of any length.
"""

import logging
from collections import Counter
from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe

from games.jobs.queue import ServiceDown
from games.models import PushDevice
from games.notifications import keys

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 10
# For each service, so that one which hangs leaves room in the lane for the others.
MOST_AT_ONCE = 10 if settings.MOST_CONNECTIONS else 100
_under_way = Counter[str]()


class Crowded(Exception):
    """This process has all the pushes under way that it allows the service."""


class Push(NamedTuple):
    service: str
    endpoint: str
    headers: dict[str, str]
    body: bytes


def seal(device: PushDevice, service: str, payload: str, topic: str, lasts: timedelta) -> Push:
    """The service keeps it for as long as it `lasts`, or until another has the same `topic`."""
    # Imported here, on a thread, since it takes 0.3 s and many sites never push.
    from pywebpush import WebPusher

    secrets = {"p256dh": device.p256dh, "auth": device.auth}
    sealed = WebPusher({"endpoint": device.endpoint, "keys": secrets}).encode(payload.encode())
    headers = {
        "Authorization": keys.authorization(service),
        "Content-Encoding": "aes128gcm",
        "TTL": str(round(lasts.total_seconds())),
        # Hashed, since the service can read it.
        "Topic": salted_hmac("farkel.push_topic", topic).hexdigest()[:32],
        # Otherwise a phone that is asleep may hold it back for hours.
        "Urgency": "high",
    }
    return Push(service, device.endpoint, headers, sealed["body"])


async def deliver(push: Push) -> bool:
    """False if the subscription is gone for good. Raises `Crowded` and `ServiceDown`."""
    if _under_way[push.service] >= MOST_AT_ONCE:
        raise Crowded
    _under_way[push.service] += 1
    try:
        status, retry_after = await _post(push)
    finally:
        _under_way.subtract([push.service])
    if status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
        raise ServiceDown(f"{push.service} answered {status}.", _wait_for(retry_after))
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return False
    if status >= 300:
        logger.warning("%s refused a push with %s.", push.service, status)
    return True


async def _post(push: Push) -> tuple[int, str]:
    from aiohttp import ClientError, ClientSession, ClientTimeout
    from yarl import URL

    url = URL(push.endpoint, encoded=True)
    try:
        async with (
            ClientSession(timeout=ClientTimeout(PATIENCE_SECONDS)) as client,
            client.post(url, data=push.body, headers=push.headers, allow_redirects=False) as reply,
        ):
            return reply.status, reply.headers.get("Retry-After", "")
    except (ClientError, TimeoutError) as problem:
        # Not the problem's own text, which may hold the endpoint.
        raise ServiceDown(f"{push.service} gave no answer: {type(problem).__name__}.") from None


def _wait_for(retry_after: str) -> float:
    if retry_after.isdecimal():
        return float(retry_after)
    return (parse_http_date_safe(retry_after) or 0) - timezone.now().timestamp()
