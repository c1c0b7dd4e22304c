"""`/healthz` and `/metrics`.

They stand in front of Django, since monitors call a process by names that it doesn't know,
and since they have to answer when every database connection is taken.
"""

import json
import math
from typing import NamedTuple, Protocol

from django.conf import settings
from django.utils.crypto import constant_time_compare
from prometheus_client import REGISTRY
from prometheus_client.exposition import choose_encoder

from farkelsite.http.bare_asgi import Application, Receive, Scope, Send, header, respond
from farkelsite.ops import metrics


class Health(NamedTuple):
    # None for a part that the site does not use.
    parts: dict[str, bool | None]
    # How overdue the oldest deadline is. None if the database did not answer.
    lag: float | None


class Probe(Protocol):
    async def health(self) -> Health: ...

    async def count_tables(self) -> dict[str, int]: ...


def monitored(pages: Application, probe: Probe) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].removesuffix("/")
        if path == "/healthz":
            parts = (await probe.health()).parts
            status = 503 if False in parts.values() else 200
            await respond(send, status, "application/json", json.dumps(parts).encode())
        elif path == "/metrics" and settings.METRICS_TOKEN:
            await _send_metrics(scope, send, probe)
        else:
            await pages(scope, receive, send)

    return application


async def _send_metrics(scope: Scope, send: Send, probe: Probe) -> None:
    scheme, _, token = header(scope, b"authorization").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        advice = b"Send FARKEL_METRICS_TOKEN as Authorization: Bearer TOKEN.\n"
        await respond(send, 401, "text/plain", advice, (b"www-authenticate", b"Bearer"))
        return
    found = await probe.health()
    for part, works in found.parts.items():
        if works is not None:
            metrics.healthy.labels(part).set(works)
    metrics.deadline_lag.set(math.nan if found.lag is None else found.lag)
    counts = {} if found.lag is None else await probe.count_tables()
    metrics.tables.clear()
    for status, count in counts.items():
        metrics.tables.labels(status).set(count)
    encode, content_type = choose_encoder(header(scope, b"accept"))
    await respond(send, 200, content_type, encode(REGISTRY))
