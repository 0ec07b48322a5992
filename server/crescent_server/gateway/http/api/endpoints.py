"""What each address of the API asks the services. A docstring here is its description in OpenAPI."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from pydantic import BaseModel
from starlette.responses import Response

from crescent_server.gateway.http.api import queries
from crescent_server.gateway.http.api.answers import KINDS, error, found, found_in_parts, tabulated, with_next_page
from crescent_server.gateway.http.reading import Reader, checked, preferences
from crescent_server.publishing import sheets, tables
from crescent_server.services.export import ExportedTournament
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests

ROOT = "/api/v1"


async def leaderboard(reader: Reader, query: queries.Leaderboard) -> Response:
    """A leaderboard. Equal scores share a rank, on whichever page they fall."""
    request = query.request()
    board = await reader.ask(request)
    response = await tabulated(reader, query, board, sheets.leaderboard, tables.leaderboard)
    beyond = request.model_copy(update={"limit": 1, "offset": request.offset + request.limit})
    has_more = board.rows and (await reader.ask(beyond)).rows
    return with_next_page(response, reader, query, request.limit) if has_more else response


async def player(reader: Reader, query: queries.Player) -> Response:
    """A player's figures."""
    return found(await reader.frame(checked(requests.Stats, player=query.id)))


async def profile(reader: Reader, query: queries.Player) -> Response:
    """A player's figures, rating over time and recent races."""
    return found(await reader.frame(checked(requests.Profile, player=query.id)))


async def past_races(reader: Reader, query: queries.PastRaces) -> Response:
    """A player's races, the latest first: all of them with their own token, and otherwise those of their profile."""
    shown, size = await reader.ask(checked(requests.Profile, player=query.id)), min(query.limit, queries.MOST_RACES)
    person, end = shown.stats.player, query.offset + size
    if person.id == reader.actor.id:
        history = await reader.ask(requests.History(limit=size, offset=query.offset))
        beyond = (await reader.ask(requests.History(limit=1, offset=end))).races
    else:
        history, beyond = replies.History(races=shown.races[query.offset : end]), shown.races[end:]
    response = await tabulated(reader, query, history, sheets.past_races, partial(tables.past_races, person))
    return with_next_page(response, reader, query, size) if beyond else response


async def race(reader: Reader, query: queries.Race) -> Response:
    """A finished race. Its seed is null while the deal is sealed."""
    reply = await reader.ask(checked(requests.Race, race=query.race))
    return await tabulated(reader, query, reply, sheets.race, tables.race)


async def record(reader: Reader, query: queries.Record) -> Response:
    """One run, move by move, once its deal is no longer sealed."""
    return found(await reader.frame(checked(requests.Record, race=query.race, player=query.id)))


async def tournament(reader: Reader, query: queries.TournamentTable) -> Response:
    """A tournament's state, standings and matches."""
    if query.format == "json":
        return found(await reader.frame(checked(requests.TournamentWatch, tournament=query.code)))
    return await export(reader, query)


async def report(reader: Reader, query: queries.Tournament) -> Response:
    """A tournament with every match, the working of its tie-breaks, and its log."""
    return found(await reader.frame(checked(requests.TournamentReport, tournament=query.code)))


async def export(reader: Reader, query: queries.TournamentTable) -> Response:
    """A tournament as one file. The JSON has the record of every run that is no longer sealed."""
    request = checked(requests.TournamentExport, tournament=query.code, format=query.format, separator=query.separator)
    first = await reader.ask(request)
    return found_in_parts(_parts(reader, request, first)) if first.more else found(first.text.encode(), query.format)


async def _parts(reader: Reader, request: requests.TournamentExport, part: replies.Export) -> AsyncIterator[str]:
    connection = reader.request.state.connection
    yield part.text
    while part.more and reader.request.method == "GET":
        connection.part_sent()
        await reader.quota.wait_for_next_part()
        request.part += 1
        try:
            part = await reader.ask(request)
        except Refusal:
            connection.break_off()
            await asyncio.sleep(0)  # so that uvicorn hears of it before it ends the answer
            return
        yield part.text


async def season(reader: Reader, query: queries.Season) -> Response:
    """The season that this tournament is an edition of."""
    table = await reader.ask(checked(requests.TournamentSeason, tournament=query.code, best=query.best))
    return await tabulated(reader, query, table, sheets.season, tables.season)


async def daily(reader: Reader, query: queries.Daily) -> Response:
    """How a day's deal went. Its seed is null until the day is over."""
    return found(await reader.frame(checked(requests.DailyInfo, day=query.day)))


async def rooms(reader: Reader, query: queries.Paged) -> Response:
    """The listed rooms, lobbies first."""
    every, end = (await reader.ask(requests.Rooms())).rooms, query.offset + query.limit
    listed = replies.Rooms(rooms=every[query.offset : end])
    response = await tabulated(reader, query, listed, sheets.rooms, tables.rooms)
    return with_next_page(response, reader, query, query.limit) if every[end:] else response


class Endpoint(NamedTuple):
    path: str
    read: Callable[[Reader, Any], Awaitable[Response]]
    query: type[queries.Query]
    reply: type[BaseModel]

    @property
    def is_table(self) -> bool:
        return issubclass(self.query, queries.Tabular)


ENDPOINTS = [
    Endpoint("/leaderboards/{board}", leaderboard, queries.Leaderboard, replies.Leaderboard),
    Endpoint("/players/{id}", player, queries.Player, replies.Stats),
    Endpoint("/players/{id}/profile", profile, queries.Player, replies.Profile),
    Endpoint("/players/{id}/races", past_races, queries.PastRaces, replies.History),
    Endpoint("/races/{race}", race, queries.Race, replies.Race),
    Endpoint("/races/{race}/records/{id}", record, queries.Record, replies.Record),
    Endpoint("/tournaments/{code}", tournament, queries.TournamentTable, replies.Tournament),
    Endpoint("/tournaments/{code}/report", report, queries.Tournament, replies.Report),
    Endpoint("/tournaments/{code}/export", export, queries.TournamentTable, ExportedTournament),
    Endpoint("/tournaments/{code}/season", season, queries.Season, replies.Season),
    Endpoint("/daily", daily, queries.Daily, replies.DailyInfo),
    Endpoint("/rooms", rooms, queries.Paged, replies.Rooms),
]


async def answer(endpoint: Endpoint, reader: Reader, *, has_csv_suffix: bool = False) -> Response:
    accepted = (name for kind in preferences(reader.request, "Accept") for name in KINDS if KINDS[name] == kind)
    format = "csv" if has_csv_suffix else next(accepted, "json")
    try:
        return await reader.run(
            lambda: endpoint.read(reader, queries.read(endpoint.query, reader.request, format=format))
        )
    except Refusal as refusal:
        status, headers = reader.verdict(refusal)
        return error(status, refusal.code, refusal.text.render(reader.language), headers)
