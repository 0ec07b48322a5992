"""The commands of `crescent-admin`. Each is a function: its docstring is its help, and it gives what is printed."""

import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import cache, partial
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option
from typer.main import get_command

from crescent_server.admin import acts, backup, tables
from crescent_server.admin.lists import LISTS, Lister, Row
from crescent_server.admin.migrations.upgrade import require_todays_format
from crescent_server.hosting.node import Node
from crescent_server.runtime import flags
from crescent_server.runtime.config import Config
from crescent_server.store.choice import open_store, require_durable, store_name
from crescent_server.store.interface import Store, StoreError, StoreMayForget
from crescent_server.store.sqlite.store import FILE_NAME
from crescent_shared.language import Refusal

ROWS_SHOWN = 50
FAILURES = (StoreError, Refusal, acts.CannotAct, OSError)
Work = Callable[..., Awaitable[str]]
Replace = Annotated[bool, Option("--replace", help="Overwrite a store that already holds data")]
_STORE_SETTINGS = ["data", "redis"]  # before the command or after it
_MORE_SETTINGS = {
    "invite": ["public_url"],
    "flags": ["public_url"],
    "reports": ["public_url"],
    "restore": ["allow_data_loss"],
    "move": ["allow_data_loss"],
}


async def run(words: list[str]) -> str:
    """Gives what is to be printed."""
    chosen = program().main(flags.with_switches_set(words), "crescent-admin", standalone_mode=False)
    if isinstance(chosen, int):  # Typer has printed the help
        sys.exit(chosen)
    return str(await chosen)


@cache
def program() -> Any:
    whole = flags.new_program()
    whole.callback(help="Look after a server's data, while it runs.")(
        flags.taking([*map(flags.setting, _STORE_SETTINGS), flags.VERSION], lambda **given: None)
    )

    def add(name: str, help: str | None, work: Work, start: Work) -> None:
        """The command line gives all of `work`'s parameters but the first, which `start` makes from the settings."""
        _, *own = signature(work).parameters.values()

        def choose(context: Context, **given: Any) -> Awaitable[str]:
            typed = [*context.find_root().params.items(), *given.items()]
            config, named = flags.read_config(typed), {name for name, value in typed if value is not None}
            if config.redis and "data" in named and "redis" not in named:
                print('This uses the Redis of CRESCENT_REDIS. For the folder, add --redis "".', file=sys.stderr)
            return start(config, **{parameter.name: given[parameter.name] for parameter in own})

        context = Parameter("context", Parameter.KEYWORD_ONLY, annotation=Context)
        settings = map(flags.setting, _MORE_SETTINGS.get(name, []) + _STORE_SETTINGS)
        whole.command(name, help=help, short_help=help)(flags.taking([context, *own, *settings], choose))

    for name, (description, lister) in LISTS.items():
        work = partial(_list, lister, tables.as_reports if name == "reports" else tables.as_table)
        add(name, description, work, partial(_on_node, work))
    for act in acts.ACTS:
        add(act.__name__, act.__doc__, act, partial(_on_node, act))
    copying: dict[str, Work] = {"backup": _back_up, "restore": _restore, "move": _move}
    for name, command in copying.items():
        add(name, command.__doc__, command, command)
    return get_command(whole)


@asynccontextmanager
async def _existing_store(config: Config) -> AsyncIterator[Store]:
    if not config.redis and not (config.data / FILE_NAME).exists():
        raise StoreError(f"There is no data in {config.data}. Give the server's --data or --redis.")
    store = await open_store(config.data, config.redis, serving=False)
    try:
        yield store
    finally:
        await store.close()


async def _on_node(work: Work, config: Config, **given: object) -> str:
    async with _existing_store(config) as store:
        await require_todays_format(store)
        node = Node(store, config)
        async with node.visiting():
            return await work(node, **given)


async def _list(
    lister: Lister,
    show: Callable[[list[Row]], str],
    node: Node,
    search: Annotated[str, Argument(callback=acts.one_line, help="Only rows with this in a name, id or text")] = "",
    as_json: Annotated[
        bool, Option("--json", help="Print a JSON array, with every row unless --limit is given")
    ] = False,
    limit: Annotated[int | None, Option(min=1, help=f"The most rows to print (default: {ROWS_SHOWN})")] = None,
) -> str:
    limit = limit or (None if as_json else ROWS_SHOWN)
    rows: list[Row] = []
    more = ""
    async for row in lister(node):
        if search and not tables.fits(row, search):
            continue
        if len(rows) == limit:
            more = "\nThere are more. Search, or raise --limit."
            break
        rows.append(row)
    if as_json:
        return tables.as_json(rows)
    return show(rows) + more if rows else "None."


async def _back_up(config: Config, file: str) -> str:
    """Write everything to a file"""
    if file == "-":
        raise StoreError("A backup goes to a file, and not to standard output.")
    async with _existing_store(config) as store:
        if await backup.has_no_players(store):  # a nightly backup goes on after the data has been lost
            fact = f"{store_name(config.data, config.redis)} has no players"
            if backup.holds_players(Path(file)):
                raise StoreError(f"{fact}, and {file} has, so it was left as it is. Choose another name.")
            print(f"{fact}. If it should have, keep your earlier backups.", file=sys.stderr)
        return f"Wrote {await backup.back_up(store, Path(file))} rows to {file}."


async def _restore(config: Config, file: str, replace: Replace = False) -> str:
    """Read a backup into the store"""
    await _require_durable(config, config.data, config.redis)
    restored = await backup.restore(Path(file), config.data, config.redis, replace=replace)
    return f"Restored {restored.rows} rows to {store_name(config.data, config.redis)}.{_about_old_data(restored)}"


async def _move(config: Config, target: str, replace: Replace = False) -> str:
    """Copy everything to another store: a folder, or a redis:// URL"""
    is_url = ":" in target and not (Path(target).is_absolute() or target.startswith("."))
    folder, url = (config.data, target) if is_url else (Path(target), None)
    if (name := store_name(folder, url)) == store_name(config.data, config.redis):
        raise StoreError(f"{name} is both the source and the target.")
    async with _existing_store(config) as store:
        await _require_durable(config, folder, url)
        copied = await backup.copy(store, folder, url, replace=replace)
    advice = (
        "The source is unchanged; start the server on the new store, and point crescent-admin and your backups at it."
    )
    return f"Copied {copied.rows} rows to {name}. {advice}{_about_old_data(copied)}"


async def _require_durable(config: Config, data: Path, redis_url: str | None) -> None:
    if config.allow_data_loss:
        return
    try:
        await require_durable(data, redis_url)
    except StoreMayForget as error:
        raise StoreError(f"{error}\nNothing was changed. To go on anyway, set CRESCENT_ALLOW_DATA_LOSS=true") from error


def _about_old_data(restored: backup.Restored) -> str:
    if not restored.replaced:
        return f" The damaged file is kept in {restored.damaged_file_in}." if restored.damaged_file_in else ""
    lines = [f" What was replaced is kept in {restored.replaced}."]
    if count := restored.deleted_again:
        lines.append(f"Players who stay deleted: {count}. An open tournament that only they organised is cancelled.")
    if restored.undone:
        lines.append("These acts came after the backup, and are undone:")
        lines += [f"  {act.act} {act.subject}" for act in restored.undone]
    return "\n".join(lines)
