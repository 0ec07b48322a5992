"""Bringing a store of an older format up to today's.

It is a backup and a restore with a rewrite between them. So a copy is kept first, the store changes all at once or not
at all, and it is safe to kill and repeat.
"""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import monotonic

from crescent_server.admin.backup_file import place_for_copy, read_rows, write_rows
from crescent_server.admin.migrations import format_1, format_2
from crescent_server.store.choice import open_store
from crescent_server.store.interface import (
    FORMAT_VERSION,
    LEASE_MS,
    NUL,
    Condition,
    Row,
    Store,
    StoreError,
    StoreTaken,
    changed_meanwhile,
)

log = logging.getLogger(__name__)
POLL_SECONDS = 0.25
RIVAL_SECONDS = 120  # for another node's upgrade to end


def in_todays_format(rows: Iterable[Row], version: int) -> Iterator[Row]:
    if version == 1:
        rows = format_1.upgraded(format_2.reshaped(rows))
    return format_2.upgraded(rows) if version <= 2 else iter(rows)


async def open_for_serving(data: Path, redis_url: str | None, *, durable: bool = True) -> Store:
    """Upgrades the store first, if it needs that."""
    store = await open_store(data, redis_url, serving=True, durable=durable)
    try:
        if (await store.condition()).format < FORMAT_VERSION:
            await _upgrade_patiently(data, redis_url)
    except BaseException:
        await store.close()
        raise
    return store


async def _upgrade_patiently(data: Path, redis_url: str | None) -> None:
    """On a connection that waits for long commands, as a server's does not."""
    store = await open_store(data, redis_url, serving=False)
    try:
        if copy := await upgrade(store, data):
            log.warning("The store is upgraded to format %s. A copy of it as it was is in %s.", FORMAT_VERSION, copy)
    finally:
        await store.close()


async def require_todays_format(store: Store) -> None:
    if (await store.condition()).format < FORMAT_VERSION:
        raise StoreError("The store is in an older release's format. Start this release's server, which upgrades it.")


async def require_no_older_node(store: Store) -> Condition:
    """An older node reads the format only when it starts, so it would go on writing its own."""
    give_up_at = monotonic() + LEASE_MS / 1000 + 1  # the lease of one that was killed runs out
    while (condition := await store.condition()).format < FORMAT_VERSION and condition.has_live_node:
        if monotonic() > give_up_at:
            raise StoreError(
                "A server of an older release is using this store, which must be upgraded. "
                "Stop every older server, then try again. Nothing was changed."
            )
        await asyncio.sleep(POLL_SECONDS)
    return condition


async def upgrade(store: Store, folder: Path) -> Path | None:
    """Returns the copy that it kept in the folder, or None if somebody else has done the upgrade."""
    condition = await require_no_older_node(store)
    if condition.format == FORMAT_VERSION:
        return None
    copy = place_for_copy(folder, f"format-{condition.format}")
    await write_rows(copy, condition.format, (row async for row in store.dump() if not has_nul(row)))
    try:
        if (await store.condition()).mark != condition.mark:
            raise changed_meanwhile()
        await store.replace(in_todays_format(read_rows(copy), condition.format), unchanged_since=condition.mark)
    except StoreTaken:
        copy.unlink()
        if await _is_upgraded_by_another(store):
            return None
        raise
    return copy


async def _is_upgraded_by_another(store: Store) -> bool:
    """Nodes that start together all try. The last to begin wins, so the others must wait and not try again."""
    give_up_at = monotonic() + RIVAL_SECONDS
    while (await require_no_older_node(store)).format < FORMAT_VERSION:
        if monotonic() > give_up_at:
            return False
        await asyncio.sleep(POLL_SECONDS)
    return True


def has_nul(row: Row) -> bool:
    """The first release could store such a row, which nothing can read back."""
    return any(isinstance(field, str) and NUL in field for field in row)
