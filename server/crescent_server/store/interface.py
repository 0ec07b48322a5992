"""What the server needs from a store."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple, Protocol

FORMAT_VERSION = 3
OUTAGE_MS = 3000  # a longer gap between writes counts as no time at all
LEASE_MS = 4000  # a node that has not ticked for this long is dead
CLAIM_MS = 4000  # a due log goes to one node, and to another after this long
CLAIMS_PER_TICK = 200
MISSED_IN_A_BATCH = 1000  # entries; a node that lacks more reads them in pages, and holds nobody up
PAGE_ENTRIES = 200
CONTROL = ""  # the lane that every append depends on
WHOLE_LOG = "*"
NEVER = -1
NUL = "\0"  # SQLite's JSON functions cut text at it and Redis does not, so neither store keeps one
BULK = "bulk:"  # documents written before anything refers to them, which a backup may copy at leisure


class StoreError(Exception):
    """The store cannot be used, for the reason given."""


class StoreUnavailable(StoreError):
    """The store is away or refuses writes. The outcome of the call is unknown."""


class StoreDamaged(StoreUnavailable):
    """Part of the store cannot be read, and only a restore will mend it."""


class StoreMayForget(StoreUnavailable):
    """The store could lose what it acknowledges, as it is set up. The message says how to mend that."""


class StoreWentBack(StoreUnavailable):
    """The store lacks what it has acknowledged, and takes no writes until the operator has acted."""


class StoreTaken(StoreError):
    """Somebody else has written to the store, or begun to replace it, so this replacement changed nothing."""


class LogEntry(NamedTuple):
    version: int
    at: int  # service time
    lane: str
    body: str


class Append(NamedTuple):
    """Succeeds if no missed entry is in the control lane or the lane `reads`, and the time is `before`."""

    reads: str
    lane: str = CONTROL
    body: str = ""  # empty: only check the condition
    before: int = NEVER
    due_in: int = NEVER  # have some node look at the log within this long
    next_due: int | None = None  # nothing is due until then, or NEVER
    restart: bool = False  # the entry replaces all before it; with no body the log is deleted


class LogWork(NamedTuple):
    log: str
    version: int  # the last entry that the node has seen
    appends: list[Append]


class Batch(NamedTuple):
    node: str
    number: int  # rises with each batch; a retry keeps it
    not_before: int  # the time that the appends were decided for
    work: list[LogWork]
    tick: bool = False
    epoch: int = 0  # as the node last heard; if it has changed, every log is reset


class LogOutcome(NamedTuple):
    missed: list[LogEntry]
    accepted: list[bool]
    reset: bool = False  # the log is not the one the node knew: `missed` starts from nothing
    behind: bool = False  # too much was missed to be given here: `read` it


class Receipt(NamedTuple):
    at: int
    outcomes: list[LogOutcome]
    epoch: int  # rises when a backup replaces everything
    repeated: bool = False  # the batch was already stored, and `missed` includes its entries
    nodes: Sequence[str] = ()  # on a tick: those alive before it
    due: Sequence[str] = ()  # on a tick: logs that this node must look at


class Condition(NamedTuple):
    format: int
    has_live_node: bool  # some node holds a lease
    mark: str  # changes with every write. SQLite's hold only within one `Store`


@dataclass
class Change:
    """Written atomically, if every expected document still has its value. None stands for absent."""

    expect: dict[str, str | None] = field(default_factory=dict)
    put: dict[str, str | None] = field(default_factory=dict)
    scores: list[tuple[str, str, float | None]] = field(default_factory=list)  # set, member, score


# One line of a backup: ["clock", ms], ["doc", key, value], ["score", set, member, score],
# ["entry", log, version, at, lane, body] or ["due", log, ms].
Row = list[Any]


class Store(Protocol):
    async def commit(self, batch: Batch) -> Receipt:
        """Durably, and once however often it is repeated."""

    def read(self, log: str, version: int) -> AsyncGenerator[list[LogEntry], None]:
        """The entries after that version, a page at a time."""

    async def logs(self) -> list[str]:
        """The name of each."""

    async def follow(self, node: str, changed: Callable[[Sequence[str] | None], None]) -> None:
        """Until cancelled, report when other nodes append to the logs that were in this one's batches.

        None means that any may have changed, and that each must be in a batch again to be followed.
        """

    def unfollow(self, log: str) -> None: ...

    async def release(self, node: str) -> None:
        """End a node's lease now."""

    async def get(self, *keys: str) -> list[str | None]:
        """A key with a NUL finds nothing."""

    async def write(self, change: Change) -> bool:
        """Raises `StoreError` for a change with a NUL in it."""

    async def members(self, name: str, limit: int, offset: int = 0) -> list[tuple[str, float]]:
        """Part of a sorted set, lowest score first."""

    async def rank(self, name: str, member: str) -> tuple[int, float] | None:
        """How many score lower than the member, and its score."""

    async def count(self, name: str, below: float) -> int:
        """How many members score lower."""

    def dump(self) -> AsyncIterator[Row]:
        """A consistent copy of everything, while servers run."""

    async def replace(self, rows: Iterable[Row], *, unchanged_since: str | None = None) -> None:
        """Swap everything for these rows of today's format, at once. If it fails, nothing has changed.

        Servers may be running, unless `unchanged_since` gives a `Condition.mark` that the store must still have.
        """

    async def condition(self) -> Condition: ...

    async def is_served(self) -> bool:
        """Whether a server is using the store. It may take seconds to tell that one was killed."""

    async def is_empty(self) -> bool: ...

    async def warnings(self) -> list[str]:
        """Reasons why acknowledged writes could be lost, in a store that was opened all the same."""

    async def close(self) -> None: ...


def check_format(version: int, where: str) -> None:
    if version > FORMAT_VERSION:
        raise StoreError(
            f"{where} holds data of format {version}, from a newer release; this one reads up to "
            f"{FORMAT_VERSION}. Nothing was changed. Upgrade crescent-race."
        )


def refuse_nul(change: Change) -> None:
    names = (text for name, member, _ in change.scores for text in (name, member))
    for text in chain(change.expect, change.put, change.put.values(), names):
        if text is not None and NUL in text:
            raise StoreError("Text with a NUL character cannot be stored.")


def holds_lease(until: int | None, service: int, silent_ms: int) -> bool:
    """Service time stands still once nobody writes, so the silence since the last write is added to it."""
    return until is not None and until >= service + max(0, silent_ms)


def changed_meanwhile() -> StoreTaken:
    return StoreTaken("The store was written to meanwhile, so nothing was changed.")


def is_affected(reads: str, written: set[str]) -> bool:
    """Whether entries in these lanes make a decision stale. `commit.lua` has the same rule."""
    return bool(written) and (reads == WHOLE_LOG or reads in written or CONTROL in written)
