"""Reading from a server without ever asking for a name, or taking one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar

from crescent_cli.connection import Connection
from crescent_cli.connection.address import Invitation, Server
from crescent_cli.players.actions.name_questions import way_in
from crescent_cli.players.actions.saved_players import entry_labels, named_labels, open_saved, open_usual
from crescent_cli.players.actions.servers import choose_server, connect, server_to_enter
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Sentences, Text
from crescent_shared.protocol import replies, requests

R = TypeVar("R", bound=replies.Reply)


def _private(about: replies.AboutServer) -> Refusal:
    sentences = [Text("This server is private."), way_in(), Text("If you have a name here, run: crescent recover")]
    if about.contact:
        sentences.insert(1, Text("Its operator: {contact}.", contact=about.contact))
    return Refusal.saying(Code.NO_INVITATION, Sentences(sentences))


async def _visit(server: Server) -> Connection:
    connection = await connect(server, visit=True)
    if connection.about.private:
        await connection.__aexit__()
        raise _private(connection.about)
    return connection


@asynccontextmanager
async def looking(invitation: Invitation | None = None) -> AsyncIterator[Connection]:
    """As the usual player on this server, or else as a visitor."""
    server = server_to_enter(invitation)
    connection = await open_usual(server) or await _visit(server)
    try:
        yield connection
    finally:
        await connection.__aexit__()


@asynccontextmanager
async def each_identity() -> AsyncIterator[list[Connection]]:
    """As the usual player, and as each roster entry. With neither, the server is left alone."""
    server, connections = choose_server(), []
    async with AsyncExitStack() as stack:
        for label in (*named_labels(server), *entry_labels(server)):
            if connection := await open_saved(server, label):
                stack.push_async_exit(connection)
                connections.append(connection)
        yield connections


async def for_each_identity(request: requests.Request[R]) -> list[R]:
    async with each_identity() as connections:
        return [await connection.send(request) for connection in connections]
