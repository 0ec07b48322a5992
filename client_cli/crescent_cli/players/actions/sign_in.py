"""Who a command or a screen is on a server: a player, or for reading perhaps a visitor."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation
from crescent_cli.local import files
from crescent_cli.options import options
from crescent_cli.players.actions.name_questions import open_by_name, open_unasked
from crescent_cli.players.actions.saved_players import named_labels, open_usual, usual_labels
from crescent_cli.players.actions.servers import choose_server, server_to_enter
from crescent_cli.players.actions.visits import looking
from crescent_cli.rooms.actions.move_keeper import MoveKeeper
from crescent_cli.tournaments.actions.entrants import claim, open_as_entrant, wants_to_claim
from crescent_cli.ui.actions.questions import Ask


@asynccontextmanager
async def signed_in(
    ask: Ask,
    invitation: Invitation | None = None,
    *,
    to_play: bool = False,
    as_entrant: bool = False,
    claims: bool | None = False,
    bot_name: str | None = None,
) -> AsyncIterator[Connection]:
    """`claims` takes a personal link's entry with the usual identity. With None, a player who has one is asked."""
    server, entry = server_to_enter(invitation), invitation if as_entrant else None
    if invitation and invitation.kind == "invite":
        options.admission, entry = invitation.code, None
    claimed = entry if entry and entry.personal and await wants_to_claim(server, ask, entry, claims) else None
    with ExitStack() as stack:
        connection = await open_as_entrant(server, entry) if entry and not claimed else None
        if bot_name:
            connection = connection or await open_unasked(server, bot_name, bot=True)
        if not (connection or named_labels(server)):
            connection = await open_usual(server)
        connection = connection or await open_by_name(server, ask, stack if to_play else None)
        try:
            if not bot_name:
                connection.listeners.append(MoveKeeper(connection).hear)
            files.remember("server", server.url)
            if claimed:
                await claim(connection, claimed)
            yield connection
        finally:
            await connection.__aexit__()


@asynccontextmanager
async def reading(ask: Ask, invitation: Invitation | None = None) -> AsyncIterator[Connection]:
    """For what is public. A name is taken only if `--name` gives a new one."""
    server = choose_server(invitation)
    is_new_name = options.name and not usual_labels(server)
    async with signed_in(ask, invitation) if is_new_name else looking(invitation) as connection:
        files.remember_if_possible("server", server.url)
        yield connection
