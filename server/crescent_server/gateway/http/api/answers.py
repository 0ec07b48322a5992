"""The API's responses: their formats, pages and errors."""

from collections.abc import AsyncIterator, Callable
from http import HTTPStatus
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from pydantic import BaseModel, Field

from crescent_server.engine.encoding import encode
from crescent_server.gateway.http.api.queries import Format, Paged, Tabular
from crescent_server.gateway.http.reader import R, Reader, Refused, preferences
from crescent_server.gateway.http.responses import in_parts, respond
from crescent_server.results.publishing.markdown import markdown
from crescent_server.results.publishing.sheets import Sheet
from crescent_server.results.publishing.tables import Table
from crescent_server.runtime.pacing import in_background
from crescent_shared.spreadsheet import csv_text

KINDS: dict[Format, str] = {"json": "application/json", "csv": "text/csv", "markdown": "text/markdown"}
# Every answer allows any site. CORSMiddleware says so only if an Origin came, and never sees an oversized request.
_HEADERS = {"Access-Control-Allow-Origin": "*", "Vary": "Accept, Accept-Language, Authorization"}


class Error(BaseModel):
    code: str = Field(description="Stable, though more may come.")
    message: str = Field(description="For people.")


def is_for_api(path: str) -> bool:
    return path == "/api" or path.startswith("/api/")


def format_wanted(request: Request, query: Tabular) -> Format:
    if query.format:
        return query.format
    if request.scope["route"].path.endswith(".csv"):
        return "csv"
    return next((name for kind in preferences(request, "Accept") for name in KINDS if KINDS[name] == kind), "json")


def found(body: bytes, format: Format = "json") -> Response:
    return respond(HTTPStatus.OK, body, KINDS[format], _HEADERS)


def found_in_parts(parts: AsyncIterator[str]) -> Response:
    return in_parts(parts, KINDS["json"], _HEADERS)


async def tabulated(
    reader: Reader, query: Tabular, reply: R, sheet: Callable[[R], Sheet], table: Callable[[R], Table]
) -> Response:
    """In the format that was asked for."""
    format = format_wanted(reader.request, query)
    if format == "json":
        return found(encode(reply))
    if format == "csv":
        text = await in_background(lambda: csv_text(sheet(reply), query.separator))
    else:
        text = await in_background(lambda: markdown(table(reply), reader.language))
    return found(text.encode(), format)


def with_next_page(response: Response, reader: Reader, query: Paged, size: int) -> Response:
    request = reader.request
    wanted = urlencode({**request.query_params, "limit": size, "offset": query.offset + size})
    response.headers["Link"] = f'<{reader.site}{quote(request.scope["path"])}?{wanted}>; rel="next"'
    return response


def refusal_at(path: str, refused: Refused) -> Response:
    """Outside the API it is plain text."""
    if not is_for_api(path):
        return respond(refused.status, f"{refused.message}\n".encode(), extra=refused.headers)
    error = Error(code=refused.code, message=refused.message)
    return respond(refused.status, error.model_dump_json().encode(), KINDS["json"], _HEADERS | refused.headers)
