"""What this process counts for Prometheus. No label holds anything that a visitor sent."""

import time

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from farkelsite.http.bare_asgi import Application, Message, Receive, Scope, Send

disable_created_metrics()  # type: ignore[no-untyped-call]

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

requests = Histogram(
    "farkel_http_request_seconds", "Time until a response begins.", ["status"], buckets=_BUCKETS
)
messages = Histogram(
    "farkel_socket_message_seconds", "Time to handle a socket's message.", buckets=_BUCKETS
)
sockets = Gauge("farkel_sockets", "Open sockets.")
sockets_dropped = Counter("farkel_sockets_dropped", "Sockets cut off by the server.", ["reason"])
tables = Gauge("farkel_tables", "Tables on the whole site that are not over.", ["status"])
deadline_lag = Gauge("farkel_deadline_lag_seconds", "How overdue the oldest deadline is.")
healthy = Gauge("farkel_healthy", "1 if this part works, as in /healthz.", ["part"])


def measured_pages(application: Application) -> Application:
    async def measured(scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()

        async def timed_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                requests.labels(message["status"]).observe(time.perf_counter() - began)
            await send(message)

        await application(scope, receive, timed_send)

    return measured


def measured_sockets(application: Application) -> Application:
    async def measured(scope: Scope, receive: Receive, send: Send) -> None:
        began: float | None = None

        # A consumer asks for the next message when it has dealt with the last.
        async def timed_receive() -> Message:
            nonlocal began
            if began is not None:
                messages.observe(time.perf_counter() - began)
            message = await receive()
            began = time.perf_counter() if message["type"] == "websocket.receive" else None
            return message

        with sockets.track_inprogress():
            await application(scope, timed_receive, send)

    return measured
