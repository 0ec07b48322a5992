"""What each address of the API asks the services. A docstring here is its description in OpenAPI."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Response, Security
from fastapi.security import HTTPBearer
from pydantic import BaseModel

from crescent_server.gateway.http.api import queries
from crescent_server.gateway.http.api.answers import (
    KINDS,
    Error,
    format_wanted,
    found,
    found_in_parts,
    tabulated,
    with_next_page,
)
from crescent_server.gateway.http.api.queries import Player, Word
from crescent_server.gateway.http.reader import Admitted, Reader, checked
from crescent_server.results.publishing import sheets, tables
from crescent_server.tournaments.services.export import ExportedTournament
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests
from crescent_shared.protocol.vocabulary import BoardName

Endpoint = TypeVar("Endpoint", bound=Callable[..., Awaitable[Response]])
Tabular = Annotated[queries.Tabular, Query()]
Paged = Annotated[queries.Paged, Query()]

_RETRY = {"Retry-After": {"description": "In seconds.", "required": True, "schema": {"type": "integer"}}}
_NEXT = {"Link": {"description": 'The next page, if there is one: `<URL>; rel="next"`.', "schema": {"type": "string"}}}
_AS_TEXT = {KINDS[format]: {"schema": {"type": "string"}} for format in KINDS if format != "json"}
_ERRORS: dict[int | str, dict[str, Any]] = {
    401: {"description": "The token is wrong, or the server is private and none came."},
    403: {"description": "It is sealed, or the token's player is banned."},
    404: {"description": "There is no such thing."},
    429: {"description": "Too many requests or wrong codes have come from this address.", "headers": _RETRY},
    "4XX": {"description": "A parameter cannot be read (400), or the request is too large."},
    503: {"description": "The server cannot reach its store.", "headers": _RETRY},
}
_TOKEN = HTTPBearer(scheme_name="token", description="A player's token.", auto_error=False)

router = APIRouter(prefix="/api/v1")


def _get(
    path: str, reply: type[BaseModel], *, is_table: bool = False, is_paged: bool = False
) -> Callable[[Endpoint], Endpoint]:
    def add(endpoint: Endpoint) -> Endpoint:
        if is_table:  # first, or the suffix would pass for the end of a code
            router.add_api_route(f"{path}.csv", endpoint, include_in_schema=False)
        success = {"content": _AS_TEXT if is_table else {}, "headers": _NEXT if is_paged else {}}
        router.add_api_route(
            path,
            endpoint,
            operation_id=endpoint.__name__,
            response_model=reply,
            responses={200: success} | {status: said | {"model": Error} for status, said in _ERRORS.items()},
            dependencies=[Security(_TOKEN)],  # for the description; the reader signs in
            openapi_extra={"security": [{}]},  # the token is optional
        )
        return endpoint

    return add


@_get("/leaderboards/{board}", replies.Leaderboard, is_table=True, is_paged=True)
async def leaderboard(reader: Admitted, board: BoardName, query: Annotated[queries.Leaderboard, Query()]) -> Response:
    """A leaderboard. Equal scores share a rank, on whichever page they fall."""
    request = query.request(board)
    page = await reader.ask(request)
    response = await tabulated(reader, query, page, sheets.leaderboard, tables.leaderboard)
    beyond = request.model_copy(update={"limit": 1, "offset": request.offset + request.limit})
    has_more = page.rows and (await reader.ask(beyond)).rows
    return with_next_page(response, reader, query, request.limit) if has_more else response


@_get("/players/{id}", replies.Stats)
async def player(reader: Admitted, id: Player) -> Response:
    """A player's figures."""
    return found(await reader.frame(checked(requests.Stats, player=id)))


@_get("/players/{id}/profile", replies.Profile)
async def profile(reader: Admitted, id: Player) -> Response:
    """A player's figures, rating over time and recent races."""
    return found(await reader.frame(checked(requests.Profile, player=id)))


@_get("/players/{id}/races", replies.History, is_table=True, is_paged=True)
async def past_races(reader: Admitted, id: Player, query: Paged) -> Response:
    """A player's races, the latest first: all of them with their own token, and otherwise those of their profile."""
    shown, size = await reader.ask(checked(requests.Profile, player=id)), min(query.limit, queries.MOST_RACES)
    person, end = shown.stats.player, query.offset + size
    if person.id == reader.actor.id:
        history = await reader.ask(requests.History(limit=size, offset=query.offset))
        beyond = (await reader.ask(requests.History(limit=1, offset=end))).races
    else:
        history, beyond = replies.History(races=shown.races[query.offset : end]), shown.races[end:]
    response = await tabulated(reader, query, history, sheets.past_races, partial(tables.past_races, person))
    return with_next_page(response, reader, query, size) if beyond else response


@_get("/races/{race}", replies.Race, is_table=True)
async def race(reader: Admitted, race: Word, query: Tabular) -> Response:
    """A finished race. Its seed is null while the deal is sealed."""
    reply = await reader.ask(checked(requests.Race, race=race))
    return await tabulated(reader, query, reply, sheets.race, tables.race)


@_get("/races/{race}/records/{id}", replies.Record)
async def record(reader: Admitted, race: Word, id: Word) -> Response:
    """The run of the player with this id, move by move, once its deal is no longer sealed."""
    return found(await reader.frame(checked(requests.Record, race=race, player=id)))


@_get("/tournaments/{code}", replies.Tournament, is_table=True)
async def tournament(reader: Admitted, code: Word, query: Tabular) -> Response:
    """A tournament's state, standings and matches."""
    if format_wanted(reader.request, query) == "json":
        return found(await reader.frame(checked(requests.TournamentWatch, tournament=code)))
    return await export(reader, code, query)


@_get("/tournaments/{code}/report", replies.Report)
async def report(reader: Admitted, code: Word) -> Response:
    """A tournament with every match, the working of its tie-breaks, and its log."""
    return found(await reader.frame(checked(requests.TournamentReport, tournament=code)))


@_get("/tournaments/{code}/export", ExportedTournament, is_table=True)
async def export(reader: Admitted, code: Word, query: Tabular) -> Response:
    """A tournament as one file. The JSON has the record of every run that is no longer sealed."""
    format = format_wanted(reader.request, query)
    request = checked(requests.TournamentExport, tournament=code, format=format, separator=query.separator)
    first = await reader.ask(request)
    return found_in_parts(_parts(reader, request, first)) if first.more else found(first.text.encode(), format)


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


@_get("/tournaments/{code}/season", replies.Season, is_table=True)
async def season(reader: Admitted, code: Word, query: Annotated[queries.Season, Query()]) -> Response:
    """The season that this tournament is an edition of."""
    table = await reader.ask(checked(requests.TournamentSeason, tournament=code, best=query.best))
    return await tabulated(reader, query, table, sheets.season, tables.season)


@_get("/daily", replies.DailyInfo)
async def daily(reader: Admitted, day: queries.Day | None = None) -> Response:
    """How a day's deal went: today's, in UTC, if no day is given. Its seed is null until the day is over."""
    return found(await reader.frame(checked(requests.DailyInfo, day=day)))


@_get("/rooms", replies.Rooms, is_table=True, is_paged=True)
async def rooms(reader: Admitted, query: Paged) -> Response:
    """The listed rooms, lobbies first."""
    every, end = (await reader.ask(requests.Rooms())).rooms, query.offset + query.limit
    listed = replies.Rooms(rooms=every[query.offset : end])
    response = await tabulated(reader, query, listed, sheets.rooms, tables.rooms)
    return with_next_page(response, reader, query, query.limit) if every[end:] else response
