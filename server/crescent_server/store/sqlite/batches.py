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
    Append,
    Batch,
    LogEntry,
    LogOutcome,
    Receipt,
    is_affected,
)

Accepted = list[tuple[str, Append]]  # each with its log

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
    """The caller holds the transaction. Each step takes the whole batch, so that a move pays for no call of its own."""
    at, epoch, heads = _read_clock_and_heads(db, batch, wall)
    outcomes, accepted = _judge(db, batch, at, epoch, heads)
    has_appended = _append(db, accepted, at, heads)
    _set_due_times(db, accepted, at)
    if has_appended or batch.tick:
        db.execute("UPDATE clock SET service = ?, wall = ?", (at, wall))
    if not batch.tick:
        return Receipt(at, outcomes, epoch)
    _sweep(db)
    return Receipt(at, outcomes, epoch, nodes=_renew_lease(db, batch.node, at), due=_claim_due_logs(db, at))


def _read_clock_and_heads(db: sqlite3.Connection, batch: Batch, wall: int) -> tuple[int, int, dict[str, int]]:
    """The service time now, the epoch, and the last version of each of the batch's logs."""
    logs = [work.log for work in batch.work]
    service, last_wall, epoch, heads = db.execute(_CLOCK_AND_HEADS, (to_json(logs).decode(),)).fetchone()
    gap = wall - last_wall
    return service + (gap if 0 <= gap <= OUTAGE_MS else 0), epoch, dict(zip(logs, from_json(heads), strict=True))


def _judge(
    db: sqlite3.Connection, batch: Batch, at: int, epoch: int, heads: dict[str, int]
) -> tuple[list[LogOutcome], Accepted]:
    """Finds what the node has missed of each log, and which appends hold all the same. It writes nothing."""
    outcomes, accepted, may_return = [], [], MISSED_IN_A_BATCH
    is_restored, is_early = epoch != batch.epoch, at < batch.not_before
    for log, known, appends in batch.work:
        head = heads[log]
        reset, behind, missed, lanes = head < known or is_restored, False, [], None
        if reset or head != known:
            seen = 0 if reset else known
            behind = head - seen > may_return
            missed = [] if head == seen or behind else entries_after(db, log, seen)
            may_return -= len(missed)
            lanes = {entry.lane for entry in missed}
        verdicts = []
        for append in appends:
            is_stale = reset or behind or (lanes and is_affected(append.reads, lanes))
            is_late = append.before != NEVER and append.before <= at
            verdicts.append(holds := not (is_stale or is_late or is_early))
            if holds:
                accepted.append((log, append))
        outcomes.append(LogOutcome(missed, verdicts, reset, behind))
    return outcomes, accepted


def _append(db: sqlite3.Connection, accepted: Accepted, at: int, heads: dict[str, int]) -> bool:
    """Moves `heads` on. False if no append had a body."""
    rows = []
    for log, append in accepted:
        if append.restart:
            db.execute("DELETE FROM heads WHERE log = ?", (log,))
        if append.body:
            heads[log] = version = heads[log] + 1
            rows.append((log, version, at, append.lane, append.body))
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        db.execute(_insert(len(some)), [*chain.from_iterable(some)])
    return bool(rows)


def _set_due_times(db: sqlite3.Connection, accepted: Accepted, at: int) -> None:
    due_by = {}
    for log, append in accepted:
        if append.next_due == NEVER:
            db.execute("DELETE FROM due WHERE log = ?", (log,))
        elif append.next_due is not None:
            db.execute("REPLACE INTO due VALUES (?, ?)", (log, append.next_due))
        if append.due_in != NEVER:
            due_by[log] = at + append.due_in
    if due_by:
        db.execute(_DUE_BY, (json.dumps(due_by),))


def _renew_lease(db: sqlite3.Connection, node: str, at: int) -> list[str]:
    """Gives the nodes that were alive before it."""
    db.execute("DELETE FROM nodes WHERE until < ?", (at,))
    alive = [name for (name,) in db.execute("SELECT node FROM nodes")]
    db.execute("REPLACE INTO nodes VALUES (?, ?)", (node, at + LEASE_MS))
    return alive


def _claim_due_logs(db: sqlite3.Connection, at: int) -> list[str]:
    return [log for (log,) in db.execute(_CLAIM, (at + CLAIM_MS, at, CLAIMS_PER_TICK))]
