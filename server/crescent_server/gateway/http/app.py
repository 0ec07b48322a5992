"""The routes: the API is one FastAPI application, and everything else is another. Each is built once in a process."""

from functools import cache
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from pydantic_core import to_json
from starlette.types import ASGIApp, Receive, Scope, Send

from crescent_server.gateway.http import calendar, cookie, embeds, files
from crescent_server.gateway.http.api import answers, endpoints
from crescent_server.gateway.http.previews import previewed
from crescent_server.gateway.http.reader import Reader, Refused, no_such_page, wrong_method
from crescent_server.gateway.http.responses import not_found, respond, respond_with_file
from crescent_server.gateway.limits import Allowances
from crescent_server.hosting.node import Node
from crescent_server.runtime.pacing import in_background
from crescent_shared.language import Refusal


def make_app(node: Node, allowances: Allowances) -> ASGIApp:
    """The routes find what is this server's own in `request.state`."""

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        scope["state"].update(node=node, allowances=allowances)
        await (api if answers.is_for_api(scope["path"]) else pages)(scope, receive, send)

    return app


async def _refusal(request: Request, refused: Refused) -> Response:
    path = request.scope["path"]
    return embeds.refusal(request, refused) if path.startswith("/embed/") else answers.refusal_at(path, refused)


async def _no_route(request: Request, error: Exception) -> Response:
    return answers.refusal_at(request.scope["path"], no_such_page())


async def _no_such_method(request: Request, error: Exception) -> Response:
    return answers.refusal_at(request.scope["path"], wrong_method())


def _application(**description: Any) -> FastAPI:
    return FastAPI(
        openapi_url=None,  # and so no /docs, which would load its scripts from another site
        redirect_slashes=False,
        # Otherwise it reports each request to whatever OpenTelemetry the environment sets up.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={Refused: _refusal, 404: _no_route, 405: _no_such_method},
        **description,
    )


api = _application(
    title="Crescent Race",
    version="1",
    description="Read-only. A later server may add fields, and values to any enumeration in a reply.",
)
api.add_middleware(
    CORSMiddleware,
    allow_origins=["*"],
    allow_methods=["GET", "HEAD"],
    allow_headers=["*"],
    expose_headers=["Link", "Retry-After"],
    max_age=86_400,
)
api.include_router(endpoints.router)


@cache
def _openapi() -> bytes:
    return to_json(api.openapi())


@api.get("/api/v1/openapi.json", include_in_schema=False)
async def _description() -> Response:
    """FastAPI's own route would hold up moves while it is made, and lack our headers."""
    return answers.found(await in_background(_openapi))


pages = _application()
pages.include_router(embeds.router)
pages.add_api_route("/t/{code}/calendar.ics", calendar.answer)
pages.add_api_route("/cookie", cookie.answer)


@pages.get("/healthz")
async def _health(request: Request) -> Response:
    if request.state.node.committer.available:
        return respond(HTTPStatus.OK, b"ok\n")
    return respond(HTTPStatus.SERVICE_UNAVAILABLE, b"the store is away\n")


@pages.get("/qr.svg")
async def _qr_code(request: Request, link: str = "") -> Response:
    if not files.INVITATION.fullmatch(link):
        return not_found()
    reader = Reader(request)
    try:
        reader.quota.take_made_file()
    except Refusal as refusal:
        raise reader.refused(refusal) from None
    return respond_with_file(request, files.qr_code(link))


@pages.get("/ws")
async def _socket_without_upgrade(request: Request) -> Response:
    """Usually a proxy that does not forward the upgrade. A real handshake never reaches the routes."""
    if request.scope["http_version"] == "1.0":
        return respond(HTTPStatus.HTTP_VERSION_NOT_SUPPORTED, b"A WebSocket needs HTTP/1.1.\n")
    return respond(HTTPStatus.UPGRADE_REQUIRED, b"This address is a WebSocket.\n", extra={"Upgrade": "websocket"})


@pages.get("/{path:path}")
async def _client_file(request: Request) -> Response:
    build = files.load_build(watching=request.state.node.config.watch_page)
    file = build.file_for(request.scope["raw_path"].decode("latin-1"))
    if file is build.files[files.PAGE]:
        file = await previewed(build.files[files.PAGE], Reader(request, for_preview=True))
    if file:
        return respond_with_file(request, file)
    if "text/html" in request.headers.get("Accept", ""):  # the page explains, in the player's language
        return respond_with_file(request, build.files[files.PAGE], HTTPStatus.NOT_FOUND)
    return not_found()
