"""Restoring into a folder whose SQLite file is damaged."""

import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from crescent_server.store.files import put_in_place
from crescent_server.store.interface import Row, StoreDamaged, StoreError
from crescent_server.store.sqlite.damage import set_aside
from crescent_server.store.sqlite.store import FILE_NAME, SqliteStore, claim_folder


async def is_damaged(folder: Path) -> bool:
    """Reads the whole file, since a restore in place would pass over some damage and leave it there."""
    try:
        store = SqliteStore(folder, serving=False)
        try:
            await store.verify()
        finally:
            await store.close()
    except StoreDamaged:
        return True
    return False


async def rebuild(folder: Path, rows: Iterable[Row]) -> Path:
    """Puts a new file with these rows in place of the damaged one, and returns the folder that keeps that."""
    path, drafts = folder / FILE_NAME, folder / "restoring"
    try:
        claim = claim_folder(folder)
    except (StoreError, sqlite3.Error) as error:
        raise StoreError(f"{path} is damaged, and can be replaced only after its server is stopped.") from error
    with closing(claim):
        shutil.rmtree(drafts, ignore_errors=True)  # of a restore that was killed
        try:
            draft = SqliteStore(drafts, serving=False)
            try:
                await draft.replace(rows)
            finally:
                await draft.close()
            # Closing moves the WAL into the file, and says nothing if the disk is too full for that.
            if (drafts / f"{FILE_NAME}-wal").exists():
                raise StoreError(f"There is no room for the backup in {folder}, so nothing was changed.")
            kept = set_aside(path)
            put_in_place(drafts / FILE_NAME, path)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
    return kept
