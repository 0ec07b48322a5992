"""Signing in: with a saved token, a new name or a one-time code."""

import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager

from crescent_cli.connection import Connection, ServerError
from crescent_cli.connection.address import Invitation, Server
from crescent_cli.local import files, identities
from crescent_cli.options import _, options
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal
from crescent_shared.names import clean_name, name_key

# Given a question, it returns what was typed, or None when nobody can answer.
Ask = Callable[[str], Awaitable[str | None]]


def choose_server(invitation: Invitation | None = None) -> Server:
    if invitation and invitation.server:
        return invitation.server
    return Server.parse(options.server or files.setting("server") or "localhost")


async def _connect(connection: Connection) -> None:
    try:
        await connection.__aenter__()
    except ConnectionError as error:
        raise Refusal(
            LocalCode.UNREACHABLE,
            "Cannot reach {server}: {why}. Is the server running? --server names another.",
            server=connection.server.url,
            why=error,
        ) from error


async def _open(server: Server, label: str, name: str | None, code: str | None, bot: bool) -> Connection:
    """Try the saved tokens, then come as a newcomer."""
    saved = identities.load_or_create(server, label)
    for token in [*saved["tokens"], None]:
        connection = Connection(
            server.url, token=token, name=name, code=code, nonce=saved["nonce"], bot=bot, language=options.lang
        )
        try:
            await _connect(connection)
        except ServerError as error:
            if token is None or error.code != Code.BAD_TOKEN:
                raise
        else:
            break
    assert connection.token is not None
    identities.keep_token(server, label, connection.player.name, connection.token)
    return connection


async def _open_by_name(server: Server, ask: Ask, stack: ExitStack | None, bot_name: str | None) -> Connection:
    given, usual = bot_name or options.name, files.setting(f"name {server.key}")
    name = given or usual or files.setting("name")
    in_use = name and stack and not identities.claim(server, name_key(name), stack)
    if in_use and not given and sys.stdin.isatty():
        name = (
            await ask(_("{name} is playing in another terminal. A second name, or Enter to move here:", name=name))
            or name
        )
    problem = ""
    while True:
        name = name or await ask(problem + _("Your name:"))
        if not name:
            raise Refusal(LocalCode.NO_NAME, "{problem}Give a name with --name.", problem=problem)
        try:
            connection = await _open(server, name_key(clean_name(name)), name, None, bot_name is not None)
        except Refusal as refusal:
            if given or refusal.code not in (Code.NAME_TAKEN, Code.BAD_NAME):
                raise
            name, problem = None, refusal.text.render(options.lang) + " "
            continue
        if stack:
            identities.claim(server, name_key(name), stack)
        if not usual and not bot_name:
            files.remember(f"name {server.key}", name)
            files.remember("name", files.setting("name") or name)
        return connection


async def _open_as_entrant(server: Server, invitation: Invitation) -> Connection:
    """A roster player's identity belongs to its tournament."""
    latest = _entry_setting(server, invitation)
    label = f"invitation {invitation.personal}" if invitation.personal else files.setting(latest) or ""
    connection = await _open(server, label, None, invitation.personal or "-", False)
    files.remember(latest, label)
    return connection


def _entry_setting(server: Server, invitation: Invitation) -> str:
    """The setting that holds an entrant's label. `--name` tells apart two on one computer."""
    return f"entry {server.key} {invitation.code} {name_key(options.name or '')}"


@asynccontextmanager
async def signed_in(
    ask: Ask,
    invitation: Invitation | None = None,
    *,
    to_play: bool = False,
    as_entrant: bool = False,
    bot_name: str | None = None,
) -> AsyncIterator[Connection]:
    server = choose_server(invitation)
    with ExitStack() as stack:
        if invitation and as_entrant and (invitation.personal or files.setting(_entry_setting(server, invitation))):
            connection = await _open_as_entrant(server, invitation)
        else:
            connection = await _open_by_name(server, ask, stack if to_play else None, bot_name)
        try:
            files.remember("server", server.url)
            yield connection
        finally:
            await connection.__aexit__()


async def adopt(code: str) -> str:
    """Become the player that a one-time code stands for, and return the name."""
    server = choose_server()
    connection = await _open(server, f"link {code}", None, code, False)
    await connection.__aexit__()
    name = connection.player.name
    identities.relabel(server, f"link {code}", name_key(name))
    files.remember(f"name {server.key}", name)
    files.remember("server", server.url)
    return name


@asynccontextmanager
async def looking() -> AsyncIterator[Connection]:
    """As the usual player on this server, or else as a visitor. It never asks for a name, and never takes one."""
    server = choose_server()
    name = options.name or files.setting(f"name {server.key}")
    tokens = files.load(identities.identity_file(server, name_key(name))).get("tokens", []) if name else []
    for token in [*tokens, None]:
        connection = Connection(server.url, token=token, visit=token is None, language=options.lang)
        try:
            await _connect(connection)
        except ServerError as error:
            if token is None or error.code != Code.BAD_TOKEN:
                raise
        else:
            break
    try:
        yield connection
    finally:
        await connection.__aexit__()
