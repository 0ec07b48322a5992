"""Standings as small pages. These alone may be framed by another site."""

import hashlib
from base64 import b64encode
from html import escape
from http import HTTPStatus
from pathlib import Path
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response

from crescent_server.gateway.http.api import queries
from crescent_server.gateway.http.reader import Admitted, Reader, Refused, checked, language_of
from crescent_server.gateway.http.responses import respond
from crescent_server.results.publishing import tables
from crescent_server.results.publishing.tables import Column, Table
from crescent_server.runtime.pacing import in_background
from crescent_shared.language import Text
from crescent_shared.protocol import requests
from crescent_shared.protocol.vocabulary import BoardName

LIVE_SECONDS, SLOW_SECONDS = 15, 60
_STYLE, _SCRIPT = (Path(__file__).with_name(name).read_text("utf-8") for name in ("embed.css", "embed.js"))


def _only(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


_POLICY = (
    f"default-src 'none'; style-src {_only(_STYLE)}; script-src {_only(_SCRIPT)}; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
# A sandboxed frame has no origin, so it reads even its own address as another site would.
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After",
    "Vary": "Accept-Language, Authorization",
}

router = APIRouter(prefix="/embed")


@router.get("/t/{code}")
async def _tournament(reader: Admitted, code: queries.Word, limit: queries.Positive | None = None) -> Response:
    event = await reader.ask(asked := checked(requests.TournamentWatch, tournament=code))
    if event.editions and not event.round and asked.tournament != event.tournament:  # by its lasting code
        event = await reader.ask(requests.TournamentWatch(tournament=event.editions[-1]))
    table, is_live = tables.tournament(event), event.phase == "running" and not event.options.window
    refresh = LIVE_SECONDS if is_live else SLOW_SECONDS  # one that is over can still be corrected
    return await _embedded(reader, table._replace(rows=table.rows[:limit]), f"/t/{event.tournament}", refresh)


@router.get("/s/{code}")
async def _season(reader: Admitted, code: queries.Word, limit: queries.Positive | None = None) -> Response:
    season = await reader.ask(checked(requests.TournamentSeason, tournament=code))
    table = tables.season(season)
    return await _embedded(reader, table._replace(rows=table.rows[:limit]), f"/s/{season.editions[-1]}", SLOW_SECONDS)


@router.get("/leaderboards/{board}")
async def _leaderboard(reader: Admitted, board: BoardName, query: Annotated[queries.Leaderboard, Query()]) -> Response:
    table = tables.leaderboard(await reader.ask(query.request(board)))
    if query.day and board == "daily":
        link = f"/daily?day={query.day}"
    else:
        which = {"mode": query.mode} if board == "best" else {"rules": query.rules}
        link = f"/leaderboards?{urlencode({'board': board} | which)}"
    return await _embedded(reader, table, link, SLOW_SECONDS)


async def _embedded(reader: Reader, table: Table, link: str, refresh: int) -> Response:
    title, state = (text.render(reader.language) for text in table.headline)
    rows = await in_background(_table, table, reader.language)
    return respond(HTTPStatus.OK, _page(reader.request, title, state, rows, link, refresh), "text/html", _HEADERS)


def refusal(request: Request, refused: Refused) -> Response:
    refresh = LIVE_SECONDS if "Retry-After" in refused.headers else None  # or one bad moment would stay on show
    page = _page(request, Text("Crescent Race").render(language_of(request)), refused.message, "", "/", refresh)
    return respond(refused.status, page, "text/html", _HEADERS | refused.headers)


def _page(request: Request, title: str, state: str, rows: str, link: str, refresh: int | None) -> bytes:
    """`rows` is HTML, `link` leads to the full page, and `refresh` is in seconds."""
    language, theme, heading = language_of(request), request.query_params.get("theme"), escape(title)
    lines = [
        "<!doctype html>",
        f'<html lang="{language}" data-theme="{theme}">' if theme in ("light", "dark") else f'<html lang="{language}">',
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<noscript><meta http-equiv="refresh" content="{refresh}"></noscript>' if refresh else "",
        f"<title>{heading}</title>",
        f"<style>{_STYLE}</style>",
        f'<main data-refresh="{refresh or 0}"><h1>{heading}</h1><p>{escape(state)}</p>{rows}',
        f'<p><a href="{escape(link)}" target="_blank" rel="noopener">',
        f"{Text('Open in Crescent Race').render(language)}</a></p></main>",
        f"<script>{_SCRIPT}</script>" if refresh else "",
    ]
    return "\n".join(lines).encode()


def _table(table: Table, language: str) -> str:
    def look(column: Column) -> str:
        return ' class="detail"' if column.is_detail else "" if column.is_figure else ' class="words"'

    def line(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}{one}>{escape(cell)}</{tag}>" for one, cell in zip(looks, cells, strict=True))

    looks = [look(column) for column in table.columns]
    head = line("th", [column.heading.render(language) for column in table.columns])
    body = "\n".join(line("td", row) for row in table.cells(language))
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>" if body else ""
