"""Noticing that the SQLite file is damaged, and keeping it when a backup takes its place."""

import os
import shutil
import sqlite3
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from crescent_server.store.interface import Batch, StoreDamaged
from crescent_server.store.sqlite.batches import write_batch

_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PRIMARY_CODE = 0xFF  # the low byte of an extended result code
# Between them they enter every table and index.
_FIRST_ROWS = (
    "SELECT value FROM docs LIMIT 1",
    "SELECT key FROM docs ORDER BY key LIMIT 1",
    "SELECT score FROM scores ORDER BY name, member LIMIT 1",
    "SELECT member FROM scores ORDER BY name, score LIMIT 1",
    "SELECT at FROM due ORDER BY log LIMIT 1",
    "SELECT log FROM due ORDER BY at LIMIT 1",
    "SELECT version FROM heads LIMIT 1",
    "SELECT id FROM journal LIMIT 1",
    "SELECT until FROM nodes LIMIT 1",
    "SELECT service FROM clock",
)


def is_damage(error: Exception) -> bool:
    if isinstance(error, UnicodeDecodeError):  # SQLite's message quotes a garbled schema
        return True
    code = getattr(error, "sqlite_errorcode", 0)
    return (code & _PRIMARY_CODE) in _DAMAGE_CODES or str(error).startswith("Could not decode to UTF-8")


def damaged(path: Path) -> StoreDamaged:
    return StoreDamaged(
        f"{path} is damaged: with the server stopped, put a backup in its place with "
        "`crescent-admin restore FILE --replace`, which keeps the damaged file."
    )


def touch_every_table(db: sqlite3.Connection) -> None:
    """Raises on damage that a server would meet at once. It reads a few pages, however large the file is."""
    for query in _FIRST_ROWS:
        db.execute(query).fetchall()
    try:
        db.execute("BEGIN IMMEDIATE")
        write_batch(db, Batch("trial", 0, 0, [], tick=True), 0)
    except sqlite3.OperationalError as error:
        if is_damage(error):  # a busy or full disk may pass, and the server waits for that
            raise
    finally:
        db.rollback()


def is_sound(db: sqlite3.Connection) -> bool:
    """Reads the whole file."""
    return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def set_aside(path: Path) -> Path:
    """Returns the new folder that keeps the file. `path` stays too, or a kill could leave a store that opens empty."""
    folder = Path(tempfile.mkdtemp(prefix=f"damaged-{datetime.now(UTC):%Y-%m-%d}-", dir=path.parent))
    try:
        os.link(path, folder / path.name)
    except OSError:
        shutil.copy(path, folder)
    # Left behind, these would be applied to the file that comes next.
    for suffix in ("-wal", "-shm", "-journal"):
        companion = path.with_name(path.name + suffix)
        if companion.exists():
            companion.replace(folder / companion.name)
    return folder
