"""The embedded store: one file, one server process."""

import asyncio
import json
import logging
import os
import sqlite3
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic_core import from_json, to_json

from crescent_server.runtime.quiet_log import QuietLog
from crescent_server.store.files import create_private, make_private
from crescent_server.store.interface import (
    FORMAT_VERSION,
    NUL,
    PAGE_ENTRIES,
    Batch,
    Change,
    Condition,
    LogEntry,
    Receipt,
    Row,
    StoreError,
    StoreUnavailable,
    StoreWentBack,
    changed_meanwhile,
    check_format,
    holds_lease,
    refuse_nul,
)
from crescent_server.store.sqlite import network_folder
from crescent_server.store.sqlite.batches import OLDEST_FIRST, write_batch
from crescent_server.store.sqlite.continuity import Continuity
from crescent_server.store.sqlite.damage import damaged, is_damage, is_sound, touch_every_table
from crescent_server.store.sqlite.ranks import Ranks
from crescent_server.store.sqlite.thread import JobThread

log = logging.getLogger(__name__)
T = TypeVar("T")
FILE_NAME = "crescent.sqlite3"
_NAME_AND_MEMBER = "json_extract(value, '$[0]'), json_extract(value, '$[1]')"
_PUT_DOCS = "REPLACE INTO docs SELECT key, value FROM json_each(?)"
_DELETE_DOCS = "DELETE FROM docs WHERE key IN (SELECT value FROM json_each(?))"
_PUT_SCORES = f"REPLACE INTO scores SELECT {_NAME_AND_MEMBER}, json_extract(value, '$[2]') FROM json_each(?)"
_DELETE_SCORES = f"DELETE FROM scores WHERE (name, member) IN (SELECT {_NAME_AND_MEMBER} FROM json_each(?))"
_TABLES = {"doc": "docs", "score": "scores", "entry": "entries", "due": "due"}


class FolderClaimed(StoreError):
    """A server is using the folder."""


class SqliteStore:
    def __init__(self, folder: Path, *, serving: bool, wall: Callable[[], float] = time.time) -> None:
        """`serving` claims the folder, so that a second server is refused."""
        self._path = folder / FILE_NAME
        self._wall = wall
        self._patience = 1 if serving else 30  # seconds to wait for another process's write
        self._last: tuple[str, int, Receipt] | None = None
        self._serving = serving
        self._damage_logged = False
        self._refusals = QuietLog(log, most_lines=10)
        _require_version()
        try:
            with ExitStack() as on_failure:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._claim = on_failure.enter_context(closing(claim_folder(folder))) if serving else None
                create_private(self._path)  # SQLite gives its mode to the files that it makes beside it
                for suffix in ("-wal", "-shm"):
                    make_private(folder / f"{FILE_NAME}{suffix}")
                self._db = on_failure.enter_context(closing(self._connect()))
                if serving:
                    touch_every_table(self._db)
                self._continuity = Continuity(self._db, self._path) if serving else None
                on_failure.pop_all()
        except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
            if is_damage(error):
                raise damaged(self._path) from error
            why = error.strerror if isinstance(error, OSError) else error
            holds_data = os.path.isfile(self._path)  # another folder would start an empty server
            way = "Make room, or mend its permissions" if holds_data else "Choose another folder with --data"
            raise StoreError(f"Cannot keep data in {folder}: {why}. {way}.") from error
        self._ranks = Ranks(self._db)
        self._thread = JobThread("sqlite")
        # A crowd signing in must not queue up in front of the moves.
        self._turns = asyncio.Semaphore(2)
        self._readers = asyncio.Semaphore(4)

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, timeout=self._patience, isolation_level=None, check_same_thread=False)
        try:
            self._prepare(db)
        except BaseException:
            db.close()
            raise
        return db

    def _prepare(self, db: sqlite3.Connection) -> None:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        check_format(version, str(self._path))
        # Without `fullfsync`, a commit on macOS stops at the drive's cache.
        db.executescript(
            "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;"
        )
        if not self._serving:
            # Before SQLite 3.51.3, a checkpoint beside another process's write and checkpoint can corrupt the file.
            # The last connection to close still checkpoints, alone.
            db.execute("PRAGMA wal_autocheckpoint = 0").close()
        if version == 0:
            schema = Path(__file__).with_name("schema.sql").read_text()
            db.executescript(f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;")

    @contextmanager
    def _store_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                damage = damaged(self._path)
                # A server takes an unavailable store quietly, as something that passes. This will not.
                if self._serving and not self._damage_logged:
                    self._damage_logged = True
                    log.error("%s", damage)
                raise damage from error
            if isinstance(error, sqlite3.OperationalError):
                raise self._noted(StoreUnavailable(f"SQLite: {error}")) from error
            raise
        except StoreWentBack as error:
            self._noted(error)
            raise

    def _noted(self, error: StoreUnavailable) -> StoreUnavailable:
        """A server's callers try again or answer `unavailable`, so the store logs for all of them."""
        if self._serving:
            self._refusals.warn(str(error))
        return error

    async def _run(self, work: Callable[[], T], *, first: bool = False) -> T:
        with self._store_errors():
            if self._continuity:
                self._continuity.require()
            return await self._thread.run(work, first=first)

    async def _in_turn(self, work: Callable[[], T]) -> T:
        async with self._turns:
            return await self._run(work)

    def _look_at_file(self) -> None:
        if self._continuity:
            self._continuity.look()

    def _atomically(self, work: Callable[[], T]) -> T:
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                return work()
        except BaseException:
            self._ranks.forget()
            raise

    async def commit(self, batch: Batch) -> Receipt:
        def write() -> Receipt:
            if batch.tick:  # a look for every batch would add to the cost of a move
                self._look_at_file()
            return write_batch(self._db, batch, int(self._wall() * 1000))

        def once() -> Receipt:
            if not self._last or self._last[:2] != (batch.node, batch.number):
                self._last = batch.node, batch.number, self._atomically(write)
            return self._last[2]

        return await self._run(once, first=True)

    async def read(self, log: str, version: int) -> AsyncGenerator[list[LogEntry], None]:
        """On a connection of its own, so that it sees one state of the log and no commit waits for it."""
        async with self._readers:
            with self._store_errors(), closing(sqlite3.connect(self._path, check_same_thread=False)) as db:
                rows = await _to_the_end(db.execute, OLDEST_FIRST, {"log": log, "known": version})
                while page := rows.fetchmany(PAGE_ENTRIES):
                    yield [LogEntry(*row) for row in page]

    async def logs(self) -> list[str]:
        return await self._in_turn(lambda: [log for (log,) in self._db.execute("SELECT log FROM heads")])

    async def follow(self, node: str, changed: Callable[[Sequence[str] | None], None]) -> None:
        await asyncio.Event().wait()  # there are no other nodes

    def unfollow(self, log: str) -> None:
        pass

    async def release(self, node: str) -> None:
        await self._run(lambda: self._db.execute("DELETE FROM nodes WHERE node = ?", (node,)).close())

    def _get(self, keys: Sequence[str]) -> list[str | None]:
        query = (
            "SELECT json_group_array((SELECT value FROM docs WHERE docs.key = wanted.value)) FROM json_each(?) wanted"
        )
        wanted = [None if NUL in key else key for key in keys]
        return list(from_json(self._db.execute(query, (json.dumps(wanted),)).fetchone()[0], cache_strings=False))

    async def get(self, *keys: str) -> list[str | None]:
        return await self._in_turn(lambda: self._get(keys))

    async def write(self, change: Change) -> bool:
        refuse_nul(change)

        def apply() -> bool:
            self._look_at_file()
            if change.expect and self._get(list(change.expect)) != list(change.expect.values()):
                return False
            puts = {key: value for key, value in change.put.items() if value is not None}
            with self._ranks.changing(row[:2] for row in change.scores):
                for statement, argument in (
                    (_PUT_DOCS, puts),
                    (_DELETE_DOCS, [key for key in change.put if key not in puts]),
                    (_PUT_SCORES, [row for row in change.scores if row[2] is not None]),
                    (_DELETE_SCORES, [row for row in change.scores if row[2] is None]),
                ):
                    if argument:
                        self._db.execute(statement, (to_json(argument).decode(),))
            return True

        return await self._in_turn(lambda: self._atomically(apply))

    async def members(self, name: str, limit: int, offset: int = 0) -> list[tuple[str, float]]:
        query = "SELECT member, score FROM scores WHERE name = ? ORDER BY score, member LIMIT ? OFFSET ?"
        return await self._in_turn(lambda: self._db.execute(query, (name, limit, offset)).fetchall())

    async def rank(self, name: str, member: str) -> tuple[int, float] | None:
        def find() -> tuple[int, float] | None:
            score = self._ranks.score(name, member)
            return None if score is None else (self._ranks.count(name, score), score)

        return await self._in_turn(find)

    async def count(self, name: str, below: float) -> int:
        return await self._in_turn(lambda: self._ranks.count(name, below))

    async def dump(self) -> AsyncIterator[Row]:
        with self._store_errors(), closing(self._connect()) as db:
            db.execute("BEGIN")
            yield ["clock", *db.execute("SELECT service FROM clock").fetchone()]
            for kind, table in _TABLES.items():
                for row in db.execute(f"SELECT * FROM {table}"):
                    yield [kind, *row]

    async def replace(self, rows: Iterable[Row], *, unchanged_since: str | None = None) -> None:
        def insert() -> None:
            if unchanged_since not in (None, self._condition().mark):
                raise changed_meanwhile()
            self._ranks.forget()
            self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            for table in ("docs", "scores", "journal", "heads", "due", "nodes"):
                self._db.execute(f"DELETE FROM {table}")
            for kind, *values in rows:
                if kind == "clock":
                    self._db.execute("UPDATE clock SET service = ?, wall = 0, epoch = epoch + 1", values)
                else:
                    verb = "INSERT" if kind == "entry" else "REPLACE"  # a scan of Redis may give a document twice
                    self._db.execute(f"{verb} INTO {_TABLES[kind]} VALUES ({','.join('?' * len(values))})", values)

        await self._run(lambda: self._atomically(insert))

    def _condition(self) -> Condition:
        query = """SELECT service, wall, (SELECT max(until) FROM nodes),
            (SELECT * FROM pragma_user_version), (SELECT * FROM pragma_data_version) FROM clock"""
        service, wall, until, version, others_commits = self._db.execute(query).fetchone()
        is_live = holds_lease(until, service, int(self._wall() * 1000) - wall)
        return Condition(version, is_live, f"{others_commits}/{self._db.total_changes}")

    async def condition(self) -> Condition:
        return await self._run(self._condition)

    async def is_served(self) -> bool:
        try:
            with self._store_errors():
                claim_folder(self._path.parent).close()
        except FolderClaimed:
            return True
        return False

    async def verify(self) -> None:
        """Raises `StoreDamaged` if any part of the file is."""
        if not await self._run(lambda: is_sound(self._db)):
            raise damaged(self._path)

    async def is_empty(self) -> bool:
        query = "SELECT NOT EXISTS (SELECT * FROM docs) AND NOT EXISTS (SELECT * FROM heads)"
        return bool(await self._run(lambda: self._db.execute(query).fetchone()[0]))

    async def warnings(self) -> list[str]:
        risk = network_folder.find_risk(self._path.parent)
        return [str(risk)] if risk else []

    async def close(self) -> None:
        with self._store_errors():
            await self._thread.run(self._db.close)
        self._thread.stop()
        if self._claim:
            self._claim.close()


def _require_version() -> None:
    if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the store needs 3.35 or later. "
            "Use a Python with a newer SQLite, or the Docker image, or --redis."
        )


async def _to_the_end(work: Callable[..., T], *arguments: object) -> T:
    """In a thread. Even a cancelled caller waits for it, since it must not close a connection that is in use."""
    running = asyncio.get_running_loop().run_in_executor(None, work, *arguments)
    try:
        return await asyncio.shield(running)
    finally:
        await asyncio.wait([running])


def claim_folder(folder: Path) -> sqlite3.Connection:
    """SQLite's own file lock works on every platform, and ends with the process however it dies."""
    create_private(path := folder / "server.lock")  # whoever can read it can hold it
    lock = sqlite3.connect(path, timeout=0.5, isolation_level=None)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        lock.close()
        if is_damage(error):
            raise StoreError(f"{path} is damaged; it holds no data, so delete it.") from error
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise FolderClaimed(
            f"Another server is using {folder}. Stop it, give this one its own --data, or let both share --redis."
        ) from error
    return lock
