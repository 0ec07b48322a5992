"""The listening socket: routes requests, and gives each WebSocket a session."""

import asyncio
import errno
import itertools
import os
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from ipaddress import ip_address
from random import uniform
from urllib.parse import parse_qs

from prometheus_client import start_http_server
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from crescent_server import metrics
from crescent_server.gateway import pages
from crescent_server.gateway.limits import Allowances, true_address
from crescent_server.gateway.routes import HANDLERS
from crescent_server.gateway.session import Session
from crescent_server.gateway.socket import CLOSE_SECONDS, Socket
from crescent_server.hosting.node import Node
from crescent_server.store.interface import StoreError

START_SECONDS = 10
PING_SECONDS = (20, 45)  # varied, so that a crowd that came together is not pinged together


class CannotListen(Exception):
    def __init__(self, host: str, port: int, flag: str, error: OSError) -> None:
        # asyncio's own wording repeats the address. Windows has no plainer one.
        is_posix_error = sys.platform != "win32" and error.errno is not None and error.errno > 0
        why = os.strerror(error.errno or 0) if is_posix_error else error.strerror or str(error)
        advice = f"Choose another with {flag}." if error.errno in (errno.EADDRINUSE, errno.EACCES) else "Check --host."
        super().__init__(f"Cannot listen on {host} port {port}: {why}. {advice}")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_address() -> str | None:
    """Asks the routing table which address faces outward. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


class Gateway:
    local_url: str
    network_url: str | None

    def __init__(self, node: Node) -> None:
        self._node, self._config = node, node.config
        self._allowances = Allowances(node.config)
        self._files = pages.load_files()
        self._numbers = itertools.count()
        self.sockets: set[Socket] = set()

    async def listen(self) -> Server:
        config = self._config
        try:
            server = await serve(
                self._run_session,
                config.host,
                config.port,
                create_connection=Socket,
                process_request=self._route,
                compression=None,
                max_size=config.max_frame_bytes,
                close_timeout=CLOSE_SECONDS,
                server_header=None,
                backlog=2048,
            )
        except OSError as error:
            raise CannotListen(config.host, config.port, "--port", error) from error
        host, port = next(iter(server.sockets)).getsockname()[:2]
        address = ip_address(host)
        outward = (_network_address() or socket.gethostname()) if address.is_unspecified else host
        self.local_url = _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
        self.network_url = None if address.is_loopback else _url(outward, port)
        return server

    def _address_of(self, connection: ServerConnection, request: Request) -> str:
        peer = connection.remote_address[0] if connection.remote_address else "0.0.0.0"
        return true_address(peer, request.headers.get_all("X-Forwarded-For"), self._config.trusted_proxies)

    def _route(self, connection: ServerConnection, request: Request) -> Response | None:
        path, _, query = request.path.partition("?")
        if request.method not in ("GET", "HEAD"):
            return pages.respond(request, HTTPStatus.METHOD_NOT_ALLOWED, b"Only GET and HEAD.\n", Allow="GET, HEAD")
        if path == "/ws":
            return self._admit(connection, request)
        if path == "/healthz":
            if self._node.committer.available:
                return pages.respond(request, HTTPStatus.OK, b"ok\n")
            return pages.respond(request, HTTPStatus.SERVICE_UNAVAILABLE, b"the store is away\n")
        if path == "/qr.svg" and pages.INVITATION.fullmatch(link := parse_qs(query).get("link", [""])[0]):
            if not self._allowances.of(self._address_of(connection, request)).pictures.take():
                return pages.respond(request, HTTPStatus.TOO_MANY_REQUESTS, b"Too many QR codes.\n")
            return pages.respond_with_file(request, pages.qr_code(link))
        if file := pages.file_for(self._files, path):
            return pages.respond_with_file(request, file)
        return pages.respond(request, HTTPStatus.NOT_FOUND, b"There is no such page.\n")

    def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        if not pages.origin_is_ours(request.headers, self._config.public_url):
            return pages.respond(
                request, HTTPStatus.FORBIDDEN, b"Another site's page. Behind a proxy, set --public-url.\n"
            )
        allowance = self._allowances.of(self._address_of(connection, request))
        if allowance.connections >= self._config.connections_per_address:
            metrics.DROPPED.labels("connections_per_address").inc()
            return pages.respond(request, HTTPStatus.TOO_MANY_REQUESTS, b"Too many connections from your address.\n")
        connection.ping_interval = uniform(*PING_SECONDS)
        return None

    async def _run_session(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Socket) and connection.request is not None
        address = self._address_of(connection, connection.request)
        allowance = self._allowances.of(address)
        connection.max_buffer = self._config.max_buffer_bytes
        session = Session(self._node, connection, f"{self._node.id}.{next(self._numbers)}", allowance, HANDLERS)
        session.network_url = self.network_url if address in ("127.0.0.1", "::1") else None
        allowance.connections += 1
        self.sockets.add(connection)
        metrics.CONNECTIONS.inc()
        try:
            await session.run()
        finally:
            allowance.connections -= 1
            self.sockets.discard(connection)
            metrics.CONNECTIONS.dec()


@asynccontextmanager
async def serving(node: Node) -> AsyncIterator[Gateway]:
    """Run the node behind a gateway. If the node fails, so does the block: a server without one must not linger."""
    config, gateway, owner = node.config, Gateway(node), asyncio.current_task()
    assert owner is not None
    running = asyncio.create_task(node.run())
    running.add_done_callback(lambda _: running.cancelled() or owner.cancel())
    server = None
    try:
        try:
            await asyncio.wait_for(node.committer.started.wait(), START_SECONDS)
        except TimeoutError:
            raise StoreError("The store does not take writes.") from None
        if config.metrics_port is not None:
            try:
                start_http_server(config.metrics_port, config.metrics_host)
            except OSError as error:
                raise CannotListen(config.metrics_host, config.metrics_port, "--metrics-port", error) from error
        server = await gateway.listen()
        yield gateway
    finally:
        if server:
            server.close(close_connections=False)
            for connection in gateway.sockets:
                connection.dismiss(CloseCode.GOING_AWAY, "The server is restarting.")
            with suppress(TimeoutError):
                await asyncio.wait_for(server.wait_closed(), CLOSE_SECONDS + 0.5)
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
