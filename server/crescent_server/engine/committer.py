"""One loop that gathers every log's appends into shared commits, and keeps the service clock."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple, Protocol

from crescent_server.runtime import metrics
from crescent_server.store.interface import Append, Batch, LogOutcome, LogWork, Receipt, Store, StoreUnavailable
from crescent_server.times import Moment, calendar_ms


class Clock(NamedTuple):
    wall: Callable[[], datetime] = partial(datetime.now, UTC)
    monotonic: Callable[[], float] = time.monotonic


log = logging.getLogger(__name__)
TICK_SECONDS = 1
RETRY_SECONDS = 0.2
SILENCE_SECONDS = 2  # a commit that takes longer means that the store is away
STANDSTILL_MS = 1500  # service time has fallen this far behind, so the clocks on screens are wrong
BUSY_BATCH = 3  # after a batch of this many appends, the next one gathers
BUSY_LANES = 5  # and after this many players have written one by one in the time of a gathering
THIN_BATCH = 20  # logs; most of what a smaller one costs is the same for any batch
FULL_BATCH = 50  # logs; gathering more would save little and delay them all
UNHURRIED_LOGS = 8  # in a batch; each may bring frames and chores, and the next batch waits for those


class Committable(Protocol):
    @property
    def may_commit(self) -> bool: ...

    @property
    def is_unhurried(self) -> bool: ...

    def prepare(self, now: Moment) -> LogWork: ...

    def finish(self, outcome: LogOutcome, receipt: Receipt) -> None: ...


class Owner(Protocol):
    def ticked(self, receipt: Receipt) -> None: ...

    def status_changed(self) -> None:
        """The store has gone or returned, or the clock has stood still."""

    def data_replaced(self) -> None:
        """A backup was restored."""


class Committer:
    def __init__(self, store: Store, node: str, gather_ms: int, owner: Owner, clock: Clock) -> None:
        self.clock = clock
        self.available = False
        self.is_visitor = False  # it never ticks, so it holds no lease and is handed no log
        self.started = asyncio.Event()
        self.store, self._node, self._gather = store, node, gather_ms / 1000
        self._owner = owner
        self._waiting: dict[Committable, None] = {}
        self._wake, self._gathered = asyncio.Event(), asyncio.Event()
        self._tick_due = True
        self._sent_at: float | None = None
        self._shares_store = False
        self._at, self._heard = 0, clock.monotonic()  # the last receipt's service time, and when it came
        self._epoch = self._batches = 0
        self._lanes: set[str] = set()  # written in small batches since...
        self._lanes_since = 0.0

    def now(self) -> int:
        """Service time, never ahead of the store's by more than a tick."""
        return self._at + int(min(self.clock.monotonic() - self._heard, TICK_SECONDS + 0.2) * 1000)

    def moment(self) -> Moment:
        return Moment(self.now(), calendar_ms(self.clock.wall()))

    def enqueue(self, hosted: Committable) -> None:
        self._waiting[hosted] = None
        self._wake.set()
        if len(self._waiting) >= FULL_BATCH:
            self._gathered.set()

    def let_go(self, hosted: Committable, key: str) -> None:
        self._waiting.pop(hosted, None)  # another batch would follow it again, for good
        self.store.unfollow(key)

    async def keep_time(self) -> None:
        while True:
            self._tick_due = True
            self._wake.set()
            await asyncio.sleep(TICK_SECONDS)
            if self._sent_at is not None and self.clock.monotonic() - self._sent_at > SILENCE_SECONDS:
                self._set_available(False, "no answer")

    async def run(self) -> None:
        while True:
            await self._wake.wait()
            gathered_at = self.clock.monotonic() + self._gather
            if self._is_busy(await self.commit_waiting()):
                await self._gather_until(gathered_at)
                # Spreading players over nodes must not multiply the batches that their one store has to take.
                if self._shares_store and len(self._waiting) < THIN_BATCH:
                    await self._gather_until(gathered_at + self._gather)

    def _is_busy(self, appends: list[Append]) -> bool:
        """A quick disk stores evenly spaced moves one at a time, so the size of a batch does not always tell."""
        if len(appends) >= BUSY_BATCH:
            return True
        if self._heard - self._lanes_since > self._gather:
            self._lanes, self._lanes_since = set(), self._heard
        self._lanes.update(append.lane for append in appends)
        return len(self._lanes) >= BUSY_LANES

    async def _gather_until(self, gathered_at: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(gathered_at - self.clock.monotonic()):
                await self._gathered.wait()

    async def commit_waiting(self) -> list[Append]:
        """Sends one batch, and hands out its outcomes. Returns its appends."""
        self._wake.clear()
        self._gathered.clear()
        self._batches += 1
        now, logs = self.moment(), self._take_logs()
        tick, self._tick_due = self._tick_due and not self.is_visitor, False
        work = [hosted.prepare(now) for hosted in logs]
        receipt = await self._commit(Batch(self._node, self._batches, now.service, work, tick, self._epoch))
        lost_ms = (self.clock.monotonic() - self._heard) * 1000 - (receipt.at - self._at)
        self._at, self._heard = receipt.at, self.clock.monotonic()
        if receipt.epoch != self._epoch:
            self._epoch = receipt.epoch
            self._owner.data_replaced()
        for hosted, outcome in zip(logs, receipt.outcomes, strict=True):
            hosted.finish(outcome, receipt)
        if tick:
            self._shares_store = any(node != self._node for node in receipt.nodes)
            self._owner.ticked(receipt)
            self._set_available(True)  # only a tick is sure to have written
            self.started.set()
        if lost_ms > STANDSTILL_MS:
            self._owner.status_changed()
        appends = [append for log_work in work for append in log_work.appends]
        metrics.APPENDS.inc(len(appends))
        return appends

    def _take_logs(self) -> list[Committable]:
        """Every log with moves. When hundreds of rooms open or close together, those share several batches."""
        waiting, self._waiting = self._waiting, {}
        logs, space = [], UNHURRIED_LOGS
        for hosted in waiting:
            if not hosted.may_commit:
                continue
            if hosted.is_unhurried:
                space -= 1
                if space < 0:
                    self.enqueue(hosted)
                    self._gathered.set()
                    continue
            logs.append(hosted)
        return logs

    async def _commit(self, batch: Batch) -> Receipt:
        """The same batch is sent until the store answers, so its outcome is never in doubt."""
        self._sent_at = self.clock.monotonic()
        while True:
            try:
                receipt = await self.store.commit(batch)
            except StoreUnavailable as error:
                self._set_available(False, str(error).partition(". ")[0])  # the store logs all of it
                await asyncio.sleep(RETRY_SECONDS)
                continue
            metrics.COMMIT_SECONDS.observe(self.clock.monotonic() - self._sent_at)
            self._sent_at = None
            if not self.available:
                self._tick_due = True
                self._wake.set()
            return receipt

    def _set_available(self, available: bool, why: str = "") -> None:
        if available == self.available:
            return
        self.available = available
        metrics.AVAILABLE.set(available)
        if not available:
            log.warning("The store is away (%s). Moves wait, and clocks stand still.", why)
        elif self.started.is_set():
            log.info("The store is back.")
        self._owner.status_changed()
