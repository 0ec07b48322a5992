"""Getting into a room, a tournament or a challenge, and inviting others."""

from typing import Any
from urllib.parse import urlencode

from crescent_cli.connection import Connection, ServerError
from crescent_cli.connection.address import Invitation, Server
from crescent_cli.options import _, options
from crescent_cli.ui.actions.questions import Agree
from crescent_cli.ui.actions.typed_requests import checked, send_if_agreed
from crescent_shared.codes import Code
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies, requests


def require_name(connection: Connection) -> None:
    if connection.welcome is None:
        raise Refusal(Code.HELLO_FIRST, "You are watching without a name. To take part, quit and run: crescent join")


async def enter(
    connection: Connection, invitation: Invitation, *, watch: bool = False, agree: Agree | None = None
) -> None:
    """A bare code is tried as each kind. `agree` is asked of a roster's namesake, or of a challenge's deal."""
    if not watch:
        require_name(connection)
    kinds = ("r", "t") if watch else ("r", "t", "c")
    not_found = []
    for kind in [invitation.kind] if invitation.kind in kinds else kinds:
        try:
            return await _enter_as(connection, kind, invitation.code, watch, agree)
        except ServerError as error:
            if not error.code.startswith("no_such_"):
                raise
            not_found.append(error)
    raise not_found[0]


async def _enter_as(connection: Connection, kind: str, code: str, watch: bool, agree: Agree | None) -> None:
    match kind:
        case "r" if watch:
            await _watch_room(connection, code, agree)
        case "r":
            await send_if_agreed(connection, checked(requests.Join, room=code), agree)
        case "t" if watch:
            await connection.send(checked(requests.TournamentWatch, tournament=code))
        case "t":
            await _join_tournament(connection, code, agree)
        case _:
            await connection.send(checked(requests.Accept, challenge=code))


async def _watch_room(connection: Connection, code: str, agree: Agree | None) -> None:
    room = await send_if_agreed(connection, checked(requests.Watch, room=code), agree)
    if room.tournament and not room.deadline:  # a league's rounds are days apart
        await connection.send(requests.TournamentWatch(tournament=room.tournament))
        connection.watches_rounds = True


async def _join_tournament(connection: Connection, code: str, agree: Agree | None) -> None:
    """Where it is too late to enter, follow it: the organiser may admit an applicant, who is then carried in."""
    try:
        await send_if_agreed(connection, checked(requests.TournamentJoin, tournament=code), agree)
    except ServerError as error:
        if error.code != Code.WRONG_PHASE:
            raise
        await connection.send(requests.TournamentWatch(tournament=code))


async def create_room(connection: Connection, settings: dict[str, Any]) -> replies.Room:
    return await connection.send(checked(requests.Create, settings=with_winnable(connection, settings)))


async def return_to(connection: Connection) -> None:
    """The player's open race, and its tournament if it has one."""
    if not (connection.welcome and connection.welcome.active):
        raise Refusal(Code.NO_SUCH_ROOM, "You have no open race. Give an invitation.")
    room = await connection.send(requests.Join(room=connection.welcome.active[0]))
    if room.tournament:
        await connection.send(requests.TournamentJoin(tournament=room.tournament))


def _best_address(connection: Connection) -> Server:
    """The one that reaches the most people."""
    about, server = connection.about, connection.server
    better = about.public_url or (about.network_url if server.reach == "computer" else None)
    return Server.parse(better) if better else server


def server_address(connection: Connection) -> str:
    return _best_address(connection).url


def invitation_to(connection: Connection, kind: str, code: str, personal: str | None = None) -> Invitation:
    return Invitation(_best_address(connection), kind, code, personal)


def link_line(connection: Connection, kind: str, code: str) -> str:
    """A lasting link, which opens with no name."""
    return _("Link: {link}", link=invitation_to(connection, kind, code).url)


def calendar_address(connection: Connection, code: str) -> str:
    whose = {"player": connection.player_id} if connection.player_id else {}
    return f"{invitation_to(connection, 't', code).url}/calendar.ics?{urlencode(whose | {'lang': options.lang})}"


def with_winnable(connection: Connection, settings: dict[str, Any]) -> dict[str, Any]:
    """Unless the player has chosen, ask for a winnable deal wherever the server can find one quickly."""
    quick = Rules(**settings.get("rules", {})).often_winnable and not settings.get("seed")
    return {"winnable": quick and connection.welcome is not None and connection.welcome.solver} | settings


async def challenge(connection: Connection, race: str) -> Invitation:
    reply = await connection.send(checked(requests.Challenge, race=race))
    return invitation_to(connection, "c", reply.challenge)
