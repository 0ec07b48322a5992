"""A roster's entry: the identity that a personal link makes, or taking the entry as oneself."""

from contextlib import suppress

from crescent_cli.connection import Connection, ServerError
from crescent_cli.connection.address import Invitation, Server
from crescent_cli.local import files, identities
from crescent_cli.options import _, options
from crescent_cli.players.actions.saved_players import entry_labels, entry_setting, open_new, open_saved, open_usual
from crescent_cli.players.actions.servers import choose_server, connect
from crescent_cli.players.actions.visits import looking
from crescent_cli.ui.actions.questions import YES, Ask, Cancelled, is_attended
from crescent_cli.ui.actions.typed_requests import checked
from crescent_shared.names.typed import name_key
from crescent_shared.protocol import replies, requests


async def _tournament(connection: Connection, invitation: Invitation) -> replies.Tournament | None:
    with suppress(ServerError):
        return await connection.send(checked(requests.TournamentWatch, tournament=invitation.code))
    return None


async def _entry_label(server: Server, invitation: Invitation) -> str | None:
    """The roster identity that plays in that tournament, or played in an earlier edition."""
    label = files.setting(entry_setting(server, invitation.code))
    if label is not None or invitation.kind not in ("t", "") or not entry_labels(server):
        return label
    async with looking(invitation) as connection:
        event = await _tournament(connection, invitation)
    earlier = (files.setting(entry_setting(server, code)) for code in reversed(event.editions if event else []))
    return next((label for label in earlier if label is not None), None)


async def only_plays_in(invitation: Invitation) -> bool:
    """This computer has a roster entry there, and its usual player does not run the event."""
    if not await _entry_label(choose_server(invitation), invitation):
        return False
    async with looking(invitation) as connection:
        event = await _tournament(connection, invitation)
        return event is not None and not (connection.welcome and connection.organises)


def _claim_setting(server: Server, invitation: Invitation) -> str:
    return f"claimed {server.key} {invitation.personal} {name_key(options.name or '')}"


async def _require_own_link(server: Server, ask: Ask, invitation: Invitation) -> None:
    """Slips get swapped. A link that cannot be used is refused by the step that would use it."""
    visitor = await connect(server, visit=True)
    try:
        link = await visitor.send(checked(requests.PersonalLink, code=invitation.personal))
    except ServerError:
        return
    finally:
        await visitor.__aexit__()
    if (await ask(_("This link is for {name}. Is that you? (y/n)", name=link.name)) or "").lower() not in YES:
        raise Cancelled


async def wants_to_claim(server: Server, ask: Ask, invitation: Invitation, claims: bool | None) -> bool:
    if identities.tokens(server, f"invitation {invitation.personal}"):
        return False  # the link has made its identity already
    if files.setting(_claim_setting(server, invitation)):
        return True
    if is_attended():
        await _require_own_link(server, ask, invitation)
    if claims:
        return True
    if claims is False or not (usual := await open_usual(server)):
        return False
    await usual.__aexit__()
    answer = await ask(_("You are {name} on this server. Take this entry as yourself? (y/n)", name=usual.player.name))
    if not answer:
        raise Cancelled
    return answer.lower() in YES


async def open_as_entrant(server: Server, invitation: Invitation) -> Connection | None:
    label = f"invitation {invitation.personal}" if invitation.personal else await _entry_label(server, invitation)
    if not label:
        return None
    connection = await open_saved(server, label, again=True)
    connection = connection or await open_new(server, label, code=invitation.personal or "-")
    files.remember(entry_setting(server, invitation.code), label)
    return connection


async def claim(connection: Connection, invitation: Invitation) -> None:
    await connection.send(checked(requests.TournamentClaim, tournament=invitation.code, code=invitation.personal))
    files.remember(_claim_setting(connection.server, invitation), "yes")
    files.remember(entry_setting(connection.server, invitation.code), "")
