import os
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application

from farkelsite.http.bare_asgi import Application, Receive, Scope, Send

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "farkelsite.settings")
_django = get_asgi_application()

# These import models, so Django has to be set up first.
from twisted.internet import reactor  # noqa: E402

from farkelsite.http.admission import admitting_a_few  # noqa: E402
from farkelsite.http.proxies import as_the_visitor_sent_it  # noqa: E402
from farkelsite.ops.metrics import measured_pages, measured_sockets  # noqa: E402
from farkelsite.ops.monitoring import monitored  # noqa: E402
from farkelsite.ops.socket_check import with_socket_check  # noqa: E402
from games.health import HealthProbe  # noqa: E402
from games.process import Process  # noqa: E402
from games.realtime.routing import router  # noqa: E402

_process = Process().make_current()
_pages = admitting_a_few(_django)  # type: ignore[arg-type]
_sockets: Application = router(_process.sockets)  # type: ignore[assignment]
if settings.METRICS_TOKEN:
    _pages, _sockets = measured_pages(_pages), measured_sockets(_sockets)
_pages = monitored(with_socket_check(_pages), HealthProbe(_process))
_by_type = {"http": _pages, "websocket": _sockets}


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    await _by_type[scope["type"]](as_the_visitor_sent_it(scope), receive, send)


# Daphne sends no lifespan events, and a task made before its loop runs is never run.
_reactor: Any = reactor
_reactor.callLater(0, _process.start)
_reactor.addSystemEventTrigger("before", "shutdown", _process.stop_serving)
