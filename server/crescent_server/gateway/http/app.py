"""The routes."""

from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from crescent_server.gateway.http import calendar, cookie, embeds, files
from crescent_server.gateway.http.api import answers, endpoints, openapi
from crescent_server.gateway.http.methods import OnlyReads
from crescent_server.gateway.http.previews import previewed
from crescent_server.gateway.http.reading import Reader
from crescent_server.gateway.http.responses import not_found, respond, respond_with_file
from crescent_server.gateway.limits import Allowance, Allowances, true_address
from crescent_server.gateway.quota import AddressQuota
from crescent_server.hosting.node import Node
from crescent_shared.language import Refusal


def make_app(node: Node, allowances: Allowances) -> Starlette:
    client_files, config = files.load_files(), node.config

    def allowance_of(request: Request) -> Allowance:
        peer = request.client.host if request.client else "0.0.0.0"
        return allowances.of(true_address(peer, request.headers.getlist("X-Forwarded-For"), config.trusted_proxies))

    def reader_of(request: Request, *, for_preview: bool = False) -> Reader:
        return Reader(node, AddressQuota(allowance_of(request), for_preview=for_preview), request)

    def reading(path: str, answer: Callable[[Reader], Awaitable[Response]]) -> Route:
        async def endpoint(request: Request) -> Response:
            return await answer(reader_of(request))

        return Route(path, endpoint)

    async def health(request: Request) -> Response:
        if node.committer.available:
            return respond(HTTPStatus.OK, b"ok\n")
        return respond(HTTPStatus.SERVICE_UNAVAILABLE, b"the store is away\n")

    async def qr_code(request: Request) -> Response:
        link = next(iter(request.query_params.getlist("link")), "")
        if not files.INVITATION.fullmatch(link):
            return not_found()
        reader = reader_of(request)
        try:
            reader.quota.take_made_file()
        except Refusal as refusal:
            status, headers = reader.verdict(refusal)
            return respond(status, b"Too many QR codes.\n", extra=headers)
        return respond_with_file(request, files.qr_code(link))

    async def client_file(request: Request) -> Response:
        if answers.is_for_api(request.scope["path"]):
            raise HTTPException(HTTPStatus.NOT_FOUND)
        file = files.file_for(client_files, request.scope["raw_path"].decode("latin-1"))
        if file is client_files[files.PAGE]:
            file = await previewed(file, reader_of(request, for_preview=True))
        if file:
            return respond_with_file(request, file)
        if "text/html" in request.headers.get("Accept", ""):  # the page explains, in the player's language
            return respond_with_file(request, client_files[files.PAGE], HTTPStatus.NOT_FOUND)
        return not_found()

    return Starlette(
        routes=[
            Route("/healthz", health),
            Route("/qr.svg", qr_code),
            Route("/cookie", partial(cookie.answer, node)),
            reading("/t/{code}/calendar.ics", partial(calendar.answer, node)),
            *(reading(path, partial(embeds.answer, embed)) for path, embed in embeds.EMBEDS.items()),
            Route(f"{endpoints.ROOT}/openapi.json", _description),
            *(
                reading(f"{endpoints.ROOT}{one.path}.csv", partial(endpoints.answer, one, has_csv_suffix=True))
                for one in endpoints.ENDPOINTS
                if one.is_table
            ),
            *(reading(endpoints.ROOT + one.path, partial(endpoints.answer, one)) for one in endpoints.ENDPOINTS),
            Route("/ws", _socket_without_upgrade),
            Route("/{path:path}", client_file),
        ],
        middleware=[Middleware(OnlyReads)],
        exception_handlers={HTTPStatus.NOT_FOUND: _no_route},
    )


async def _description(request: Request) -> Response:
    return answers.found(openapi.document())


async def _socket_without_upgrade(request: Request) -> Response:
    """Usually a proxy that does not forward the upgrade. A real handshake never reaches the routes."""
    if request.scope["http_version"] == "1.0":
        return respond(HTTPStatus.HTTP_VERSION_NOT_SUPPORTED, b"A WebSocket needs HTTP/1.1.\n")
    return respond(HTTPStatus.UPGRADE_REQUIRED, b"This address is a WebSocket.\n", extra={"Upgrade": "websocket"})


async def _no_route(request: Request, error: Exception) -> Response:
    return answers.refused(request.scope["path"], HTTPStatus.NOT_FOUND, "There is no such page.")
