"""Backing a store up, restoring it, and copying one to another."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from crescent_server.admin.backup_file import read_format, read_rows, write_rows
from crescent_server.admin.seen_deals import with_lobbies_dealt_again
from crescent_server.admin.upgrading import in_todays_format, require_no_older_node
from crescent_server.ledger import keys
from crescent_server.store.interface import Row, Store, StoreError
from crescent_server.store.nul import has_nul
from crescent_server.store.opening import open_store
from crescent_server.store.sqlite import FILE_NAME
from crescent_server.store.sqlite_damage import damaged
from crescent_server.store.sqlite_rebuild import is_damaged, rebuild


class Restored(NamedTuple):
    rows: int
    damaged_file_in: Path | None = None


async def back_up(store: Store, path: Path) -> int:
    version = (await store.condition()).format
    return await write_rows(path, version, (row async for row in store.dump() if _is_worth_keeping(row)))


def _is_worth_keeping(row: Row) -> bool:
    """A pooled deal may be played after the backup, and a server refills its pools by itself."""
    return not has_nul(row) and not keys.is_of_a_pool(row)


def _kept_rows(path: Path) -> Iterator[Row]:
    """A backup from an earlier release holds rows that `back_up` leaves out."""
    return filter(_is_worth_keeping, read_rows(path))


async def restore(path: Path, data: Path, redis_url: str | None, *, replace: bool) -> Restored:
    """Changes everything or nothing. It opens the store itself, since a damaged one may not open."""
    count = sum(1 for _ in _kept_rows(path))  # all of it is checked before anything changes
    rows = with_lobbies_dealt_again(in_todays_format(_kept_rows(path), read_format(path)))
    if not redis_url and await is_damaged(data):
        if not replace:
            raise damaged(data / FILE_NAME)
        return Restored(count, await rebuild(data, rows))
    store = await open_store(data, redis_url, serving=False)
    try:
        if not replace and not await store.is_empty():
            raise StoreError("The store already holds data. Back it up, then add --replace to overwrite it.")
        await require_no_older_node(store)
        await store.replace(rows)
    finally:
        await store.close()
    return Restored(count)


async def copy(source: Store, data: Path, redis_url: str | None, *, replace: bool) -> Restored:
    if await source.is_empty():
        raise StoreError("There is nothing to move. Check the source's --data or --redis.")
    with tempfile.TemporaryDirectory() as folder:
        await back_up(source, Path(folder, "copy"))
        return await restore(Path(folder, "copy"), data, redis_url, replace=replace)
