"""A batch of appends in SQLite; `commit.lua` does the same in Redis.

Every statement and every row costs the writer thread a wait for the interpreter lock, so a batch travels as
a few statements.
"""

import json
import sqlite3
from functools import cache
from itertools import chain

from pydantic_core import from_json, to_json

from crescent_server.store.interface import (
    CLAIM_MS,
    CLAIMS_PER_TICK,
    LEASE_MS,
    MISSED_IN_A_BATCH,
    NEVER,
    OUTAGE_MS,
    Batch,
    LogEntry,
    LogOutcome,
    Receipt,
    is_affected,
)

_CLOCK_AND_HEADS = """SELECT service, wall, epoch, (
    SELECT json_group_array(coalesce((SELECT version FROM heads WHERE log = value), 0)) FROM json_each(?)
) FROM clock"""
_ROWS_A_STATEMENT = 64  # each number of rows is a statement of its own, and SQLite keeps 128 compiled
_DUE_BY = """INSERT INTO due SELECT key, value FROM json_each(?) WHERE true
    ON CONFLICT (log) DO UPDATE SET at = min(at, excluded.at)"""
_CLAIM = "UPDATE due SET at = ? WHERE log IN (SELECT log FROM due WHERE at <= ? ORDER BY at LIMIT ?) RETURNING log"
_CHAIN = """WITH RECURSIVE chain AS (
    SELECT journal.* FROM heads JOIN journal ON id = last WHERE heads.log = :log AND journal.version > :known
    UNION ALL SELECT journal.* FROM chain JOIN journal ON journal.id = chain.previous WHERE journal.version > :known
)"""
_NEWEST_FIRST = f"{_CHAIN} SELECT json_group_array(json_array(version, at, lane, body)) FROM chain"
OLDEST_FIRST = f"{_CHAIN} SELECT version, at, lane, body FROM chain ORDER BY version"
# Each tick looks at twice as many rows as have come since the last, so the sweep outruns any load.
_NEXT_STRETCH = """SELECT swept, (SELECT max(id) FROM (
    SELECT id FROM journal WHERE id > (SELECT swept FROM clock) ORDER BY id
    LIMIT 200 + 2 * max(0, coalesce((SELECT max(id) FROM journal), 0) - (SELECT counted FROM clock))
)) FROM clock"""
_SWEEP = """DELETE FROM journal WHERE id > ? AND id <= ?
    AND NOT EXISTS (SELECT * FROM heads WHERE heads.log = journal.log AND first <= journal.id)"""
# From the newest row it starts again at the oldest. If it waited for a tick with nothing new, it might wait for ever.
_MOVE_ON = """UPDATE clock SET swept = CASE WHEN :end < (SELECT max(id) FROM journal) THEN :end ELSE 0 END,
    counted = coalesce((SELECT max(id) FROM journal), 0)"""


@cache
def _insert(rows: int) -> str:
    return "INSERT INTO entries VALUES " + ",".join(["(?,?,?,?,?)"] * rows)


def entries_after(db: sqlite3.Connection, log: str, version: int) -> list[LogEntry]:
    (rows,) = db.execute(_NEWEST_FIRST, {"log": log, "known": version}).fetchone()
    return sorted(LogEntry(*row) for row in json.loads(rows))


def _sweep(db: sqlite3.Connection) -> None:
    """Deleting a log row by row would rewrite a page for each, so dead rows are removed in passing."""
    start, end = db.execute(_NEXT_STRETCH).fetchone()
    db.execute(_SWEEP, (start, end))
    db.execute(_MOVE_ON, {"end": end})


def write_batch(db: sqlite3.Connection, batch: Batch, wall: int) -> Receipt:
    """The caller holds the transaction."""
    logs = to_json([work.log for work in batch.work]).decode()
    service, last_wall, epoch, heads = db.execute(_CLOCK_AND_HEADS, (logs,)).fetchone()
    at = service + (wall - last_wall if 0 <= wall - last_wall <= OUTAGE_MS else 0)
    rows: list[tuple[str, int, int, str, str]] = []
    due: dict[str, int] = {}
    outcomes, may_return = [], MISSED_IN_A_BATCH
    for (log, known, appends), head in zip(batch.work, from_json(heads), strict=True):
        reset, behind, missed, lanes = head < known or epoch != batch.epoch, False, [], set()
        if reset or head != known:
            seen = 0 if reset else known
            behind = head - seen > may_return
            missed = [] if head == seen or behind else entries_after(db, log, seen)
            may_return -= len(missed)
            lanes = {entry.lane for entry in missed}
        accepted = []
        for append in appends:
            stale = reset or behind or (lanes and is_affected(append.reads, lanes))
            too_late = append.before != NEVER and append.before <= at
            accepted.append(not (stale or too_late or at < batch.not_before))
            if not accepted[-1]:
                continue
            if append.restart:
                db.execute("DELETE FROM heads WHERE log = ?", (log,))
            if append.next_due == NEVER:
                db.execute("DELETE FROM due WHERE log = ?", (log,))
            elif append.next_due is not None:
                db.execute("REPLACE INTO due VALUES (?, ?)", (log, append.next_due))
            if append.due_in != NEVER:
                due[log] = at + append.due_in
            if append.body:
                head += 1
                rows.append((log, head, at, append.lane, append.body))
        outcomes.append(LogOutcome(missed, accepted, reset, behind))
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        db.execute(_insert(len(some)), [*chain.from_iterable(some)])
    if due:
        db.execute(_DUE_BY, (json.dumps(due),))
    if rows or batch.tick:
        db.execute("UPDATE clock SET service = ?, wall = ?", (at, wall))
    if not batch.tick:
        return Receipt(at, outcomes, epoch)
    _sweep(db)
    db.execute("DELETE FROM nodes WHERE until < ?", (at,))
    nodes = [node for (node,) in db.execute("SELECT node FROM nodes")]
    db.execute("REPLACE INTO nodes VALUES (?, ?)", (batch.node, at + LEASE_MS))
    claimed = [log for (log,) in db.execute(_CLAIM, (at + CLAIM_MS, at, CLAIMS_PER_TICK))]
    return Receipt(at, outcomes, epoch, nodes=nodes, due=claimed)
