"""`/healthz` and `/metrics`.

They stand in front of Django, since monitors call a process by names that it doesn't know,
and since they have to answer when every database connection is taken.
"""

import asyncio
import json
import math
from contextlib import suppress

from django.conf import settings
from django.db.models import Count
from django.utils.crypto import constant_time_compare
from prometheus_client import REGISTRY
from prometheus_client.exposition import choose_encoder

from farkelsite import metrics
from farkelsite.health import health, worker
from farkelsite.metrics import Application, Receive, Send
from farkelsite.proxies import Scope, header
from games.models import Status, Table
from games.tables.refusals import Unavailable

_COUNT_SECONDS = 2


def monitored(pages: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].removesuffix("/")
        if path == "/healthz":
            parts = (await health()).parts
            status = 503 if False in parts.values() else 200
            await _respond(send, status, "application/json", json.dumps(parts).encode())
        elif path == "/metrics" and settings.METRICS_TOKEN:
            await _send_metrics(scope, send)
        else:
            await pages(scope, receive, send)

    return application


async def _send_metrics(scope: Scope, send: Send) -> None:
    scheme, _, token = header(scope, b"authorization").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        advice = b"Send FARKEL_METRICS_TOKEN as Authorization: Bearer TOKEN.\n"
        await _respond(send, 401, "text/plain", advice, (b"www-authenticate", b"Bearer"))
        return
    found = await health()
    for part, works in found.parts.items():
        if works is not None:
            metrics.healthy.labels(part).set(works)
    metrics.deadline_lag.set(math.nan if found.lag is None else found.lag)
    counts: dict[str, int] = {}
    if found.lag is not None:
        with suppress(Unavailable, TimeoutError):
            counts = await asyncio.wait_for(worker.run(_count_tables), _COUNT_SECONDS)
    metrics.tables.clear()
    for status, count in counts.items():
        metrics.tables.labels(status).set(count)
    encode, content_type = choose_encoder(header(scope, b"accept"))
    await _respond(send, 200, content_type, encode(REGISTRY))


def _count_tables() -> dict[str, int]:
    none = {Status.WAITING.value: 0, Status.PLAYING.value: 0}
    found = Table.objects.filter(status__in=none, deadline__isnull=False)
    return none | dict(found.values_list("status").annotate(Count("pk")))


async def _respond(
    send: Send, status: int, content_type: str, body: bytes, *more: tuple[bytes, bytes]
) -> None:
    headers = [
        (b"content-type", content_type.encode()),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        *more,
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
