"""Joins connections, uvicorn and the routes, and counts the connections of each address.

uvicorn's own `Server` is not used, since it takes over the process's signals and exits when it cannot listen.
"""

import asyncio
from collections.abc import Callable
from typing import cast

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.server import ServerState

from crescent_server.gateway.http.connection import HttpConnection
from crescent_server.gateway.http.handshake import Handshake, OpenSocket
from crescent_server.gateway.limit_log import note_dropped
from crescent_server.gateway.limits import Allowance, Allowances, is_trusted, true_address
from crescent_server.runtime.config import Config

IDLE_SECONDS = 5


class HttpServer:
    def __init__(self, app: ASGIApp, config: Config, allowances: Allowances, open_socket: OpenSocket) -> None:
        self._app, self._config, self._allowances = app, config, allowances
        self.connections: dict[HttpConnection, Allowance] = {}
        self._stopped = False

        def new_handshake(**_uvicorn_state: object) -> Handshake:
            return Handshake(config, allowances, open_socket)

        self._uvicorn_state = ServerState()
        self._uvicorn_config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http="auto",  # httptools, or h11 where that is not installed
            ws=cast(type[asyncio.Protocol], new_handshake),
            lifespan="off",
            workers=1,  # whatever WEB_CONCURRENCY says
            proxy_headers=False,  # --trusted-proxies decides
            timeout_keep_alive=IDLE_SECONDS,
            log_config=None,
            log_level="error",  # it warns of each malformed request
            access_log=False,
        )
        self._uvicorn_config.load()

    def new_connection(self) -> HttpConnection:
        return HttpConnection(self)

    def stop(self) -> None:
        self._stopped = True
        for connection in self.connections:
            connection.stop()

    def admit(self, connection: HttpConnection) -> bool:
        config = self._config
        allowance = self._allowances.of(true_address(connection.peer, (), config.trusted_proxies))
        is_full = allowance.http_connections >= config.http_connections_per_address
        if is_full and not is_trusted(connection.peer, config.trusted_proxies):  # a proxy's connections are everyone's
            note_dropped(allowance.address, "http_connections_per_address")
            return False
        allowance.http_connections += 1
        self.connections[connection] = allowance
        if self._stopped:  # it was accepted just before the port closed
            connection.stop()
        return True

    def forget(self, connection: HttpConnection) -> None:
        if allowance := self.connections.pop(connection, None):
            allowance.http_connections -= 1

    def uvicorn_for(self, connection: HttpConnection) -> asyncio.Protocol:
        make: Callable[..., asyncio.Protocol] = self._uvicorn_config.http_protocol_class
        return make(config=self._uvicorn_config, server_state=self._uvicorn_state, app_state={"connection": connection})

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)  # if it raises, uvicorn closes the connection
        scope["state"]["connection"].answered()
