"""Standings as pages without a script. These alone may be framed by another site."""

import hashlib
from base64 import b64encode
from collections.abc import Awaitable, Callable
from html import escape
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from starlette.responses import Response

from crescent_server.gateway.http.api import queries
from crescent_server.gateway.http.reading import Reader, checked
from crescent_server.gateway.http.responses import respond
from crescent_server.pacing import in_background
from crescent_server.publishing import tables
from crescent_server.publishing.tables import Column, Table
from crescent_shared.language import Refusal, Text
from crescent_shared.protocol import requests

LIVE_SECONDS, SLOW_SECONDS = 15, 60
_STYLE = Path(__file__).with_name("embed.css").read_text("utf-8")
_STYLE_DIGEST = b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = f"default-src 'none'; style-src 'sha256-{_STYLE_DIGEST}'; base-uri 'none'; form-action 'none'"


class Embedded(NamedTuple):
    table: Table
    path: str  # of the full page
    refresh_seconds: int | None


async def _tournament(reader: Reader) -> Embedded:
    query = queries.read(queries.TopOfTournament, reader.request)
    event = await reader.ask(checked(requests.TournamentWatch, tournament=query.code))
    table, is_live = tables.tournament(event), event.phase == "running" and not event.options.window
    refresh = None if event.phase == "finished" else LIVE_SECONDS if is_live else SLOW_SECONDS
    return Embedded(table._replace(rows=table.rows[: query.limit]), f"/t/{event.tournament}", refresh)


async def _season(reader: Reader) -> Embedded:
    query = queries.read(queries.TopOfTournament, reader.request)
    season = await reader.ask(checked(requests.TournamentSeason, tournament=query.code))
    table = tables.season(season)
    return Embedded(table._replace(rows=table.rows[: query.limit]), f"/s/{season.editions[-1]}", SLOW_SECONDS)


async def _leaderboard(reader: Reader) -> Embedded:
    query = queries.read(queries.Leaderboard, reader.request)
    path = f"/leaderboards?{urlencode({'board': query.board, 'rules': query.rules})}"
    table = tables.leaderboard(await reader.ask(query.request()))
    return Embedded(table, f"/daily?day={query.day}" if query.day and query.board == "daily" else path, SLOW_SECONDS)


Embed = Callable[[Reader], Awaitable[Embedded]]
EMBEDS: dict[str, Embed] = {
    "/embed/t/{code}": _tournament,
    "/embed/s/{code}": _season,
    "/embed/leaderboards/{board}": _leaderboard,
}


async def answer(embed: Embed, reader: Reader) -> Response:
    language, status, headers = reader.language, HTTPStatus.OK, {"Content-Security-Policy": _POLICY}
    try:
        table, path, refresh = await reader.run(lambda: embed(reader))
        (title, state), rows = table.headline, await in_background(_table, table, language)
    except Refusal as refusal:
        status, more = reader.verdict(refusal)
        title, state, rows, path = Text("Crescent Race"), refusal.text, "", "/"
        refresh = LIVE_SECONDS if "Retry-After" in more else None  # or one bad moment would stay on the club's page
        headers |= more
    theme, heading = reader.request.query_params.get("theme"), escape(title.render(language))
    lines = [
        "<!doctype html>",
        f'<html lang="{language}" data-theme="{theme}">' if theme in ("light", "dark") else f'<html lang="{language}">',
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="refresh" content="{refresh}">' if refresh else "",
        f"<title>{heading}</title>",
        f"<style>{_STYLE}</style>",
        f"<main><h1>{heading}</h1><p>{escape(state.render(language))}</p>{rows}",
        f'<p><a href="{escape(path)}" target="_blank" rel="noopener">',
        f"{Text('Open in Crescent Race').render(language)}</a></p></main>",
    ]
    return respond(status, "\n".join(lines).encode(), "text/html", headers | {"Vary": "Accept-Language, Authorization"})


def _table(table: Table, language: str) -> str:
    def look(column: Column) -> str:
        return ' class="detail"' if column.is_detail else "" if column.is_figure else ' class="words"'

    def line(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}{one}>{escape(cell)}</{tag}>" for one, cell in zip(looks, cells, strict=True))

    looks = [look(column) for column in table.columns]
    head = line("th", [column.heading.render(language) for column in table.columns])
    body = "\n".join(line("td", row) for row in table.cells(language))
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>" if body else ""
