"""Getting into a room, a tournament or a challenge, and inviting others."""

from typing import Any

from crescent_cli.connection import Connection, ServerError
from crescent_cli.connection.address import Invitation, Server
from crescent_shared.codes import Code
from crescent_shared.game.rules import Rules
from crescent_shared.language import Refusal

_TO_PLAY = {"r": ("join", "room"), "t": ("tournament_join", "tournament"), "c": ("accept", "challenge")}
_TO_WATCH = {"r": ("watch", "room"), "t": ("tournament_watch", "tournament")}


async def enter(connection: Connection, invitation: Invitation, *, watch: bool = False) -> None:
    """A bare code is tried as each kind in turn. An applicant follows the tournament, to be carried in later."""
    ways, first_error = _TO_WATCH if watch else _TO_PLAY, None
    for request, field in [ways[invitation.kind]] if invitation.kind in ways else ways.values():
        try:
            await connection.request(request, **{field: invitation.code})
            return
        except ServerError as error:
            if request == "tournament_join" and error.code == Code.WRONG_PHASE:
                await connection.request("tournament_watch", tournament=invitation.code)
                return
            if not error.code.startswith("no_such_"):
                raise
            first_error = first_error or error
    assert first_error is not None
    raise first_error


async def return_to(connection: Connection) -> None:
    """The player's open race, and its tournament if it has one."""
    if not (connection.welcome and connection.welcome.active):
        raise Refusal(Code.NO_SUCH_ROOM, "You have no open race. Give an invitation.")
    room = await connection.request("join", room=connection.welcome.active[0])
    if room.tournament:
        await connection.request("tournament_join", tournament=room.tournament)


def invitation_to(connection: Connection, kind: str, code: str, personal: str | None = None) -> Invitation:
    """With the address that reaches the most people."""
    welcome, server = connection.welcome, connection.server
    assert welcome is not None
    better = welcome.public_url or (welcome.network_url if server.reach == "computer" else None)
    return Invitation(Server.parse(better) if better else server, kind, code, personal)


def with_winnable(connection: Connection, settings: dict[str, Any]) -> dict[str, Any]:
    """Unless the player has chosen, ask for a winnable deal wherever the server can find one quickly."""
    quick = Rules(**settings.get("rules", {})).often_winnable and not settings.get("seed")
    return {"winnable": quick and connection.welcome is not None and connection.welcome.solver} | settings


async def challenge(connection: Connection, race: str) -> Invitation:
    return invitation_to(connection, "c", (await connection.request("challenge", race=race)).challenge)
