"""Backing a store up, restoring it, and copying one to another."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from crescent_server.admin import safeguards
from crescent_server.admin.backup_file import place_for_copy, read_format, read_rows, write_rows
from crescent_server.admin.migrations.upgrade import has_nul, in_todays_format, require_no_older_node
from crescent_server.admin.restored_rooms import with_rooms_brought_up_to_date
from crescent_server.players.ledger.bulletins import Act
from crescent_server.store import keys
from crescent_server.store.choice import open_store, store_name
from crescent_server.store.interface import FORMAT_VERSION, Row, Store, StoreError
from crescent_server.store.sqlite.damage import damaged
from crescent_server.store.sqlite.rebuild import is_damaged, rebuild
from crescent_server.store.sqlite.store import FILE_NAME
from crescent_server.times import calendar_ms


class Restored(NamedTuple):
    rows: int
    replaced: Path | None = None  # a backup of what the store held before
    damaged_file_in: Path | None = None
    undone: Sequence[Act] = ()  # of the operator's
    deleted_again: int = 0  # players


async def back_up(store: Store, path: Path) -> int:
    version = (await store.condition()).format
    return await write_rows(path, version, (row async for row in store.dump() if _is_worth_keeping(row)))


async def has_no_players(store: Store) -> bool:
    is_older = (await store.condition()).format < FORMAT_VERSION and not await store.is_empty()  # it may list nobody
    return not is_older and not await store.members(keys.PLAYERS, 1)


def holds_players(path: Path) -> bool:
    with suppress(StoreError):  # what is no backup is refused later
        rows = read_rows(path) if path.is_file() else ()
        return any(row[0] == "doc" and row[1].startswith(keys.player("")) for row in rows)
    return False


def _is_worth_keeping(row: Row) -> bool:
    """A pooled deal may be played after the backup, and pools refill by themselves. A look ends with its connection."""
    return not has_nul(row) and not keys.is_of_a_pool(row) and not keys.is_a_look(row)


def _kept_rows(path: Path) -> Iterator[Row]:
    """A backup from an earlier release holds rows that `back_up` leaves out."""
    return filter(_is_worth_keeping, read_rows(path))


def _todays_rows(path: Path) -> Iterator[Row]:
    return in_todays_format(_kept_rows(path), read_format(path))


def _rows_to_restore(path: Path) -> Iterator[Row]:
    return with_rooms_brought_up_to_date(_todays_rows(path))


async def _replace(store: Store, path: Path, replaced: Path, count: int) -> Restored:
    backup, old_store = (safeguards.access_documents(_todays_rows(one)) for one in (path, replaced))
    carried = safeguards.carried_over(backup, old_store, calendar_ms(datetime.now(UTC)))
    await store.replace(safeguards.changed_by(_rows_to_restore(path), carried))
    undone, deleted = safeguards.acts_undone(backup, old_store), safeguards.deleted_since(backup, old_store)
    return Restored(count, replaced, undone=undone, deleted_again=deleted)


async def restore(path: Path, data: Path, redis_url: str | None, *, replace: bool) -> Restored:
    """Changes everything or nothing. It opens the store itself, since a damaged one may not open."""
    count = sum(1 for _ in _kept_rows(path))  # all of it is checked before anything changes
    if not redis_url and await is_damaged(data):
        if not replace:
            raise damaged(data / FILE_NAME)
        return Restored(count, damaged_file_in=await rebuild(data, _rows_to_restore(path)))
    store = await open_store(data, redis_url, serving=False)
    try:
        holds_data = not await store.is_empty()
        if holds_data and not replace:
            name = store_name(data, redis_url)
            raise StoreError(f"{name} already holds data. Add --replace to overwrite it; a copy is kept.")
        await require_no_older_node(store)
        if not holds_data:
            await store.replace(_rows_to_restore(path))
            return Restored(count)
        with _naming_on_failure(replaced := await _keep_copy(store, data)):
            return await _replace(store, path, replaced, count)
    finally:
        await store.close()


async def _keep_copy(store: Store, folder: Path) -> Path:
    try:
        await back_up(store, path := place_for_copy(folder, "replaced"))
    except StoreError as error:
        raise StoreError(f"{str(error).rstrip('.')}. The store is not replaced without a copy of it.") from error
    return path


@contextmanager
def _naming_on_failure(copy: Path | None) -> Iterator[None]:
    """The copy stays, since a replacement that was not confirmed may have been made."""
    try:
        yield
    except StoreError as error:
        if copy is None:
            raise
        raise StoreError(f"{str(error).rstrip('.')}. A copy of the store as it was is in {copy}.") from error


async def copy(source: Store, data: Path, redis_url: str | None, *, replace: bool) -> Restored:
    """`data` is the target, or with a URL the folder for a copy of what that Redis held."""
    if await source.is_empty():
        raise StoreError("There is nothing to move. Check the source's --data or --redis.")
    if await source.is_served():
        raise StoreError("A server is using the source, and what it stores next would stay behind. Stop it first.")
    mark = (await source.condition()).mark
    if redis_url and await _mark_of(redis_url) == mark:
        raise StoreError("The target is the source under another address, or a replica of it.")
    with tempfile.TemporaryDirectory() as folder:
        await back_up(source, Path(folder, "copy"))
        await _require_unchanged(source, mark, "so nothing was moved")
        restored = await restore(Path(folder, "copy"), data, redis_url, replace=replace)
    with _naming_on_failure(restored.replaced):
        await _require_unchanged(source, mark, "so the target lacks that: do not use it yet")
    return restored


async def _mark_of(redis_url: str) -> str:
    store = await open_store(Path(), redis_url, serving=False)
    try:
        return (await store.condition()).mark
    finally:
        await store.close()


async def _require_unchanged(source: Store, mark: str, consequence: str) -> None:
    if (await source.condition()).mark != mark:
        raise StoreError(
            f"The source was written to during the move, {consequence}. "
            "Stop whatever uses the source, then move again with --replace."
        )
