"""The addresses of the two sockets."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from games.realtime.lobby.socket import LobbySocket
from games.realtime.services import SocketServices
from games.realtime.table_socket import TableSocket


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""

    async def connect(self) -> None:
        await self.close()


_routes: dict[str, Any] = {
    r"^ws/tables/(?P<code>[^/]+)/?$": TableSocket,
    r"^ws/lobby/?$": LobbySocket,
    r"": NoSuchSocket,
}


def router(services: SocketServices) -> URLRouter:
    consumers = {route: consumer.as_asgi(services=services) for route, consumer in _routes.items()}
    return URLRouter([re_path(route, consumer) for route, consumer in consumers.items()])
