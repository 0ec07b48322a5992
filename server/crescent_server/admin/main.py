"""`crescent-admin`"""

import argparse
import asyncio
import io
import sys
from pathlib import Path

from crescent_server.admin import arguments as command_line
from crescent_server.admin import backup, showing
from crescent_server.admin.acts import CannotAct
from crescent_server.admin.listing import LISTS, Row
from crescent_server.admin.upgrading import require_todays_format
from crescent_server.config import Config
from crescent_server.flags import read_config
from crescent_server.hosting.node import Node
from crescent_server.store.interface import Store, StoreError, StoreMayForget
from crescent_server.store.opening import open_store, require_durable
from crescent_server.store.sqlite import FILE_NAME
from crescent_shared.language import Refusal

ROWS_SHOWN = 50
FAILURES = (StoreError, Refusal, CannotAct, OSError)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the code page may lack letters of a path
    try:
        print(asyncio.run(run(sys.argv[1:])))
    except FAILURES as error:
        sys.exit(f"crescent-admin: {error}")


async def run(words: list[str]) -> str:
    """Gives what is to be printed."""
    parser = command_line.parser()
    arguments = parser.parse_args(words)
    return await _with_store(read_config(parser, arguments), arguments)


async def _with_store(config: Config, arguments: argparse.Namespace) -> str:
    if arguments.command == "restore":
        await _require_durable(config, config.data, config.redis)
        restored = await backup.restore(Path(arguments.file), config.data, config.redis, replace=arguments.replace)
        return f"Restored {restored.rows} rows.{_about_old_data(restored)}"
    if not config.redis and not (config.data / FILE_NAME).exists():
        raise StoreError(f"There is no data in {config.data}. Give the server's --data or --redis.")
    store = await open_store(config.data, config.redis, serving=False)
    try:
        return await _run(store, config, arguments)
    finally:
        await store.close()


async def _require_durable(config: Config, data: Path, redis_url: str | None) -> None:
    if config.allow_data_loss:
        return
    try:
        await require_durable(data, redis_url)
    except StoreMayForget as error:
        raise StoreError(f"{error}\nNothing was changed. To go on anyway, set CRESCENT_ALLOW_DATA_LOSS=true") from error


def _about_old_data(restored: backup.Restored) -> str:
    if restored.replaced:
        return f" What was replaced is kept in {restored.replaced}."
    return f" The damaged file is kept in {restored.damaged_file_in}." if restored.damaged_file_in else ""


async def _run(store: Store, config: Config, arguments: argparse.Namespace) -> str:
    match arguments.command:
        case "backup":
            return f"Wrote {await backup.back_up(store, Path(arguments.file))} rows to {arguments.file}."
        case "move":
            url = arguments.target if "://" in arguments.target else None
            folder = config.data if url else Path(arguments.target)
            await _require_durable(config, folder, url)
            copied = await backup.copy(store, folder, url, replace=arguments.replace)
            advice = "The source is unchanged; start the server on the new store."
            return f"Copied {copied.rows} rows. {advice}{_about_old_data(copied)}"
    await require_todays_format(store)
    node = Node(store, config)
    async with node.visiting():
        return await _list(node, arguments) if arguments.command in LISTS else str(await arguments.act(node, arguments))


async def _list(node: Node, arguments: argparse.Namespace) -> str:
    limit, (_, lister) = arguments.limit or (None if arguments.json else ROWS_SHOWN), LISTS[arguments.command]
    rows: list[Row] = []
    more = ""
    async for row in lister(node):
        if arguments.search and not showing.fits(row, arguments.search):
            continue
        if len(rows) == limit:
            more = "\nThere are more. Search, or raise --limit."
            break
        rows.append(row)
    if arguments.json:
        return showing.as_json(rows)
    if not rows:
        return "None."
    return (showing.as_reports if arguments.command == "reports" else showing.as_table)(rows) + more
