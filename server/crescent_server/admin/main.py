"""`crescent-admin`"""

import argparse
import asyncio
import io
import sys
from pathlib import Path

from crescent_server.admin import backup
from crescent_server.admin.upgrading import require_todays_format
from crescent_server.config import Config
from crescent_server.flags import add_flags, read_config
from crescent_server.hosting.node import Node
from crescent_server.services import moderation
from crescent_server.store.interface import Store, StoreError
from crescent_server.store.opening import open_store
from crescent_server.store.sqlite import FILE_NAME
from crescent_shared.language import Refusal

_COMMANDS = {
    "backup": ("Write everything to a file", ["file"]),
    "restore": ("Read a backup into the store", ["file"]),
    "move": ("Copy everything to another store: a folder, or a redis:// URL", ["target"]),
    "token": ("Give a player a new token; the old ones stop working", ["player"]),
    "rename": ("Rename a player", ["player", "name"]),
    "ban": ("Keep a player out", ["player"]),
    "unban": ("Let a banned player in again", ["player"]),
    "erase": ("Delete a player's identity, name and runs", ["player"]),
    "strike": ("Take a race off the leaderboards, and count all others again", ["race"]),
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="crescent-admin", description="Look after a server's data, while it runs.")
    add_flags(parser, ["data", "redis"])
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (description, positionals) in _COMMANDS.items():
        command = commands.add_parser(name, help=description, description=description)
        add_flags(command, ["data", "redis"])
        for positional in positionals:
            command.add_argument(positional)
        if name in ("restore", "move"):
            command.add_argument("--replace", action="store_true", help="Overwrite a store that already holds data")
    return parser


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the code page may lack letters of a path
    parser = _parser()
    arguments = parser.parse_args()
    try:
        print(asyncio.run(_with_store(read_config(parser, arguments), arguments)))
    except (StoreError, Refusal, OSError) as error:
        sys.exit(f"crescent-admin: {error}")


async def _with_store(config: Config, arguments: argparse.Namespace) -> str:
    if arguments.command == "restore":
        restored = await backup.restore(Path(arguments.file), config.data, config.redis, replace=arguments.replace)
        return f"Restored {restored.rows} rows.{_about_damage(restored)}"
    if not config.redis and not (config.data / FILE_NAME).exists():
        raise StoreError(f"There is no data in {config.data}. Give the server's --data or --redis.")
    store = await open_store(config.data, config.redis, serving=False)
    try:
        return await _run(store, arguments)
    finally:
        await store.close()


def _about_damage(restored: backup.Restored) -> str:
    return f" The damaged file is kept in {restored.damaged_file_in}." if restored.damaged_file_in else ""


async def _run(store: Store, arguments: argparse.Namespace) -> str:
    match arguments.command:
        case "backup":
            return f"Wrote {await backup.back_up(store, Path(arguments.file))} rows to {arguments.file}."
        case "move":
            url = arguments.target if "://" in arguments.target else None
            copied = await backup.copy(store, Path(arguments.target), url, replace=arguments.replace)
            advice = "The source is unchanged; start the server on the new store."
            return f"Copied {copied.rows} rows. {advice}{_about_damage(copied)}"
    await require_todays_format(store)
    node = Node(store, Config())
    async with node.visiting():
        if arguments.command == "strike":
            return f"Struck. The figures of {await moderation.strike(node, arguments.race)} players changed."
        return await _act_on_player(node, arguments)


async def _act_on_player(node: Node, arguments: argparse.Namespace) -> str:
    account = await moderation.find(node, arguments.player)
    match arguments.command:
        case "token":
            token, code = await moderation.new_token(node, account)
            return f"For a person, once: crescent link {code}\nFor a program: {token}"
        case "rename":
            await moderation.rename(node, account, arguments.name)
        case "erase":
            await moderation.erase(node, account)
        case _:
            await moderation.ban(node, account, arguments.command == "ban")
    return f"Done: {arguments.command} {account.id}."
