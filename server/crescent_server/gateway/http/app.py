"""The routes."""

from collections.abc import Callable
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from crescent_server.config import Config
from crescent_server.gateway.http import files
from crescent_server.gateway.http.responses import not_found, respond, respond_with_file
from crescent_server.gateway.limits import Allowances, true_address


def make_app(config: Config, allowances: Allowances, takes_moves: Callable[[], bool]) -> Starlette:
    client_files = files.load_files()

    async def health(request: Request) -> Response:
        if takes_moves():
            return respond(HTTPStatus.OK, b"ok\n")
        return respond(HTTPStatus.SERVICE_UNAVAILABLE, b"the store is away\n")

    async def qr_code(request: Request) -> Response:
        link = next(iter(request.query_params.getlist("link")), "")
        if not files.INVITATION.fullmatch(link):
            return not_found()
        peer = request.client.host if request.client else "0.0.0.0"
        address = true_address(peer, request.headers.getlist("X-Forwarded-For"), config.trusted_proxies)
        if not allowances.of(address).pictures.take():
            return respond(HTTPStatus.TOO_MANY_REQUESTS, b"Too many QR codes.\n")
        return respond_with_file(request, files.qr_code(link))

    async def client_file(request: Request) -> Response:
        file = files.file_for(client_files, request.scope["raw_path"].decode("latin-1"))
        if file:
            return respond_with_file(request, file)
        if "text/html" in request.headers.get("Accept", ""):  # the page explains, in the player's language
            return respond_with_file(request, client_files[files.PAGE], HTTPStatus.NOT_FOUND)
        return not_found()

    return Starlette(
        routes=[
            Route("/healthz", health),
            Route("/qr.svg", qr_code),
            Route("/ws", _socket_without_upgrade),
            Route("/{path:path}", client_file),
        ],
        middleware=[Middleware(_OnlyReads)],
        exception_handlers={HTTPStatus.NOT_FOUND: _no_route},
    )


async def _socket_without_upgrade(request: Request) -> Response:
    """Usually a proxy that does not forward the upgrade. A real handshake never reaches the routes."""
    if request.scope["http_version"] == "1.0":
        return respond(HTTPStatus.HTTP_VERSION_NOT_SUPPORTED, b"A WebSocket needs HTTP/1.1.\n")
    return respond(HTTPStatus.UPGRADE_REQUIRED, b"This address is a WebSocket.\n", extra={"Upgrade": "websocket"})


async def _no_route(request: Request, error: Exception) -> Response:
    return not_found()


class _OnlyReads:
    """Refuses other methods, and any body. It closes the connection, or the body would pass for the next request."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, close = Headers(scope=scope), {"Connection": "close"}
        answer = self._app
        if scope["method"] not in ("GET", "HEAD"):
            answer = respond(
                HTTPStatus.METHOD_NOT_ALLOWED, b"Only GET and HEAD.\n", extra=close | {"Allow": "GET, HEAD"}
            )
        elif "Transfer-Encoding" in headers or headers.get("Content-Length", "0") != "0":
            answer = respond(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, b"A request cannot have a body.\n", extra=close)
        await answer(scope, receive, send)
