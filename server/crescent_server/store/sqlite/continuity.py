"""Noticing that a running server's file is no longer the one that it has written."""

import sqlite3
from pathlib import Path

from crescent_server.store.interface import StoreWentBack


class Continuity:
    """SQLite itself goes on writing to a file that was deleted, and reports success."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._path = db, path
        self._files, self._clock = self._files_now(), self._clock_now()
        self._broken_by: str | None = None

    def look(self) -> None:
        """Inside a transaction, before it writes."""
        if self._files_now() != self._files:
            self._broken_by = "was deleted, moved or replaced"
        elif (clock := self._clock_now()) < self._clock:
            self._broken_by = "has gone back to an earlier state"
        else:
            self._clock = clock
        self.require()

    def require(self) -> None:
        """As of the last look."""
        if self._broken_by:
            raise StoreWentBack(
                f"{self._path} {self._broken_by} under the running server, which now stores nothing. "
                "To return to service, stop the server, put the right files back or run "
                "`crescent-admin restore FILE --replace`, and start it again."
            )

    def _files_now(self) -> list[int] | None:
        try:
            return [Path(f"{self._path}{suffix}").stat().st_ino for suffix in ("", "-wal")]
        except OSError:
            return None

    def _clock_now(self) -> tuple[int, int]:
        """A restore turns the time back, but begins a later epoch."""
        epoch, service = self._db.execute("SELECT epoch, service FROM clock").fetchone()
        return epoch, service
