"""The API's responses. Any site may read them, and none may send credentials for it."""

from collections.abc import AsyncIterator, Callable
from http import HTTPStatus
from urllib.parse import quote, urlencode

from pydantic_core import to_json
from starlette.responses import Response

from crescent_server.gateway.http.api.queries import Format, Paged, Tabular
from crescent_server.gateway.http.reading import NOT_FOUND, R, Reader
from crescent_server.gateway.http.responses import in_parts, respond
from crescent_server.hosting.encoding import encode
from crescent_server.pacing import in_background
from crescent_server.publishing.markdown import markdown
from crescent_server.publishing.sheets import Sheet
from crescent_server.publishing.tables import Table
from crescent_shared.codes import Code
from crescent_shared.spreadsheet import csv_text

METHODS = "GET, HEAD, OPTIONS"
KINDS: dict[Format, str] = {"json": "application/json", "csv": "text/csv", "markdown": "text/markdown"}
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Link, Retry-After",
    "Vary": "Accept, Accept-Language, Authorization",
}


def is_for_api(path: str) -> bool:
    return path == "/api" or path.startswith("/api/")


def found(body: bytes, format: Format = "json") -> Response:
    return respond(HTTPStatus.OK, body, KINDS[format], _HEADERS)


def found_in_parts(parts: AsyncIterator[str]) -> Response:
    return in_parts(parts, KINDS["json"], _HEADERS)


async def tabulated(
    reader: Reader, query: Tabular, reply: R, sheet: Callable[[R], Sheet], table: Callable[[R], Table]
) -> Response:
    """In the format that was asked for."""
    if query.format == "json":
        return found(encode(reply))
    if query.format == "csv":
        text = await in_background(lambda: csv_text(sheet(reply), query.separator))
    else:
        text = await in_background(lambda: markdown(table(reply), reader.language))
    return found(text.encode(), query.format)


def with_next_page(response: Response, reader: Reader, query: Paged, size: int) -> Response:
    request = reader.request
    wanted = urlencode({**request.query_params, "limit": size, "offset": query.offset + size})
    response.headers["Link"] = f'<{reader.site}{quote(request.scope["path"])}?{wanted}>; rel="next"'
    return response


def error(status: HTTPStatus, code: str, message: str, extra: dict[str, str] | None = None) -> Response:
    return respond(status, to_json({"code": code, "message": message}), KINDS["json"], _HEADERS | (extra or {}))


def refused(path: str, status: HTTPStatus, message: str, extra: dict[str, str] | None = None) -> Response:
    """Of a request that reaches no route. Outside the API it is plain text."""
    if is_for_api(path):
        return error(status, NOT_FOUND if status is HTTPStatus.NOT_FOUND else Code.BAD_FRAME, message, extra)
    return respond(status, f"{message}\n".encode(), extra=extra)


def preflight() -> Response:
    allowed = {
        "Allow": METHODS,
        "Access-Control-Allow-Methods": METHODS,
        "Access-Control-Allow-Headers": "Authorization, *",  # the star does not cover the first
        "Access-Control-Max-Age": "86400",
    }
    return Response(None, HTTPStatus.NO_CONTENT, _HEADERS | allowed)
