import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "farkelsite.settings")
pages = get_asgi_application()

# These import models, so Django has to be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from games.realtime.background import start_with_server  # noqa: E402
from games.realtime.routing import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
start_with_server()
