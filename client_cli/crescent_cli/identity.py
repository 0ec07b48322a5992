"""Signing in. Each identity has a file of its own, so two terminals never write over each other."""

import hashlib
import secrets
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from crescent_cli import home
from crescent_cli.address import Invitation, Server
from crescent_cli.connection import Connection, ServerError
from crescent_cli.options import _, options
from crescent_cli.system import try_to_lock
from crescent_shared.codes import Code, LocalCode
from crescent_shared.language import Refusal
from crescent_shared.names import clean_name, name_key

# Given a question, it returns what was typed, or None when nobody can answer.
Ask = Callable[[str], Awaitable[str | None]]


def choose_server(invitation: Invitation | None = None) -> Server:
    if invitation and invitation.server:
        return invitation.server
    return Server.parse(options.server or home.setting("server") or "localhost")


def _file(server: Server, label: str) -> Path:
    return (
        home.home()
        / "identities"
        / (hashlib.sha256(f"{server.key} {label}".encode(errors="replace")).hexdigest()[:24] + ".json")
    )


def _claim(path: Path, stack: ExitStack) -> bool:
    """False if another terminal on this computer is playing as that identity."""
    home.make_folder(path.parent)
    path.with_suffix(".lock").touch(0o600)
    return try_to_lock(stack.enter_context(path.with_suffix(".lock").open("rb")))


async def _open(server: Server, label: str, name: str | None, code: str | None, bot: bool) -> Connection:
    """Try the saved tokens, then come as a newcomer. Old tokens are kept: the server may get its data back."""
    path = _file(server, label)
    saved = home.load(path)
    if "nonce" not in saved:
        saved |= {"server": server.url, "nonce": secrets.token_hex(16), "tokens": []}
        home.save(path, saved)  # before the hello, so that a lost welcome does not cost the name
    for token in [*saved["tokens"], None]:
        connection = Connection(
            server.url, token=token, name=name, code=code, nonce=saved["nonce"], bot=bot, language=options.lang
        )
        try:
            await connection.__aenter__()
        except ServerError as error:
            if token is None or error.code != Code.BAD_TOKEN:
                raise
        except ConnectionError as error:
            raise Refusal(
                LocalCode.UNREACHABLE,
                "Cannot reach {server}: {why}. Is the server running? --server names another.",
                server=server.url,
                why=error,
            ) from error
        else:
            break
    tokens = [connection.token, *(token for token in saved["tokens"] if token != connection.token)]
    home.save(path, saved | {"name": connection.player.name, "tokens": tokens[:5]})
    return connection


async def _open_by_name(server: Server, ask: Ask, stack: ExitStack | None, bot_name: str | None) -> Connection:
    given, usual = bot_name or options.name, home.setting(f"name {server.key}")
    name = given or usual or home.setting("name")
    if name and stack and not _claim(_file(server, name_key(name)), stack) and not given and sys.stdin.isatty():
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
            _claim(_file(server, name_key(name)), stack)
        if not usual and not bot_name:
            home.remember(f"name {server.key}", name)
            home.remember("name", home.setting("name") or name)
        return connection


async def _open_as_entrant(server: Server, invitation: Invitation) -> Connection:
    """A roster player's identity belongs to its tournament. `--name` tells apart two on one computer."""
    latest = f"entry {server.key} {invitation.code} {name_key(options.name or '')}"
    label = f"invitation {invitation.personal}" if invitation.personal else home.setting(latest) or ""
    connection = await _open(server, label, None, invitation.personal or "-", False)
    home.remember(latest, label)
    return connection


def _is_entrant(server: Server, invitation: Invitation) -> bool:
    return bool(
        invitation.personal or home.setting(f"entry {server.key} {invitation.code} {name_key(options.name or '')}")
    )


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
        if invitation and as_entrant and _is_entrant(server, invitation):
            connection = await _open_as_entrant(server, invitation)
        else:
            connection = await _open_by_name(server, ask, stack if to_play else None, bot_name)
        try:
            home.remember("server", server.url)
            yield connection
        finally:
            await connection.__aexit__()


async def adopt(code: str) -> str:
    """Become the player that a one-time code stands for, and return the name."""
    server = choose_server()
    connection = await _open(server, f"link {code}", None, code, False)
    await connection.__aexit__()
    name, received = connection.player.name, _file(server, f"link {code}")
    kept, saved = home.load(_file(server, name_key(name))), home.load(received)
    home.save(_file(server, name_key(name)), saved | {"tokens": saved["tokens"] + kept.get("tokens", [])})
    received.unlink()
    home.remember(f"name {server.key}", name)
    home.remember("server", server.url)
    return name
