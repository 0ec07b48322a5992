"""Blocking and reporting another player. Each returns what to tell the player."""

from crescent_cli.connection import Connection
from crescent_cli.options import _
from crescent_cli.ui.actions.typed_requests import checked
from crescent_shared.names.lookup import by_id, find_person
from crescent_shared.protocol import requests


async def block(connection: Connection, player: str) -> str:
    blocked = (await connection.send(checked(requests.Block, player=player))).blocked
    person = find_person(blocked, player)
    return _(
        "{name} is blocked: you will not see their chat, or meet them in Race now or a challenge.",
        name=person.name if person else player,
    )


async def unblock(connection: Connection, player: str) -> str:
    """Looked for among the blocked, since a roster's player cannot be found on the server by name."""
    if not (person := find_person((await connection.send(requests.Account())).blocked, player)):
        return _("You have not blocked {name}.", name=player)
    await connection.send(checked(requests.Block, player=by_id(person.id), blocked=False))
    return _("{name} is no longer blocked.", name=person.name)


async def report(
    connection: Connection, player: str, reason: str, room: str | None = None, race: str | None = None
) -> str:
    """Their name; with a room, the last thing that they said there; or with a race, cheating in it."""
    await connection.send(checked(requests.Report, player=player, reason=reason, room=room, race=race))
    return _("Your report has gone to the server's operator.")
