"""Deadlines and chores. Both follow from a log's state, so any node can take them up after a crash."""

import asyncio
import logging
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from crescent_server.commands import Command, Decision
from crescent_server.engine.cache import READ, CachedLog, E, S, Submission
from crescent_server.engine.calendar import Appointment, Calendar
from crescent_server.engine.committer import Committer
from crescent_server.engine.containment import contained
from crescent_server.messages import Address, Message
from crescent_server.store.interface import NEVER, StoreUnavailable
from crescent_shared.language import Refusal

log = logging.getLogger(__name__)
Work = Callable[[], Awaitable[object]]
RETRY_SECONDS = 1
EVERY_NODES_WORK = ("advance", "announce")


class Chore(NamedTuple):
    name: str
    work: Work
    droppable: bool = False  # it is cancelled as soon as the state no longer calls for it


class ScheduledLog(CachedLog[S, E]):
    def __init__(self, address: Address, committer: Committer, calendar: Calendar) -> None:
        super().__init__(address, committer)
        self._calendar = calendar
        self.used_at = self.committer.clock.monotonic()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._droppable: set[str] = set()
        self._holders = 0

    @abstractmethod
    def deadline(self, state: S) -> int | None:
        """The service time at which `advance` next has something to do."""

    def calendar_deadline(self, state: S) -> int | None:
        """Likewise on the calendar, which does not wait out an outage."""
        return None

    @abstractmethod
    def advance(self) -> Command[S]: ...

    @abstractmethod
    def chores(self, state: S) -> Iterator[Chore]:
        """Work outside the log. Each is safe to repeat, and ends with an event that removes the need for it."""

    @abstractmethod
    async def receive(self, message: Message) -> Any:
        """Acts on a message from another log, and gives its answer."""

    @abstractmethod
    def refresh(self) -> None:
        """Tell the viewers again how much time is left."""

    @property
    @abstractmethod
    def watched(self) -> bool: ...

    async def follow_accounts(self, has_changed: Callable[[str], bool]) -> None:
        """Those players may have new names."""

    def next_due(self, state: S) -> int | None:
        """When some node must next look at the log, if nothing else happens."""
        return self.deadline(state)

    @property
    def idle(self) -> bool:
        return not (self.busy or self._tasks or self._holders or self.watched)

    @contextmanager
    def held(self) -> Iterator[None]:
        """For whoever waits on the log: an evicted copy would never hear of a change."""
        self._holders += 1
        try:
            yield
        finally:
            self._holders -= 1

    def review(self, *, responsible: bool) -> None:
        """Every node with a copy keeps its deadlines. Chores go to the one that caused them, or was handed the log."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self.committer.is_visitor:
            return
        with contained("review a log"):
            self._keep_chores(start=responsible)
            if self.state is not None and (wait_ms := self._until_deadline(self.state)) is not None:
                loop = asyncio.get_running_loop()
                self._timer = loop.call_later(max(0, wait_ms) / 1000, self._start, "advance", self._advance)

    def _until_deadline(self, state: S) -> int | None:
        now, waits = self.committer.moment(), []
        if (deadline := self.deadline(state)) is not None:
            waits.append(deadline - now.service)
        if (deadline := self.calendar_deadline(state)) is not None:
            waits.append(deadline - now.calendar)
        return min(waits, default=None)

    def _keep_chores(self, *, start: bool) -> None:
        if not start and not self._droppable:
            return
        chores = [] if self.state is None else list(self.chores(self.state))
        for name in self._droppable - {chore.name for chore in chores}:
            self._droppable.remove(name)
            self._tasks.pop(name).cancel()
        if not start:
            return
        for chore in chores:
            self._start(chore.name, chore.work)
            if chore.droppable:
                self._droppable.add(chore.name)

    async def _advance(self) -> None:
        await self.run(self.advance())

    def _start(self, name: str, chore: Work) -> None:
        if name not in self._tasks:
            self._tasks[name] = asyncio.create_task(self._attend(name, chore))

    async def _attend(self, name: str, chore: Work) -> None:
        try:
            await chore()
        except Exception as error:
            if not isinstance(error, (Refusal, StoreUnavailable)):
                log.exception("The chore %s failed", name)
            await asyncio.sleep(RETRY_SECONDS)
        del self._tasks[name]
        self._droppable.discard(name)
        self.review(responsible=name not in EVERY_NODES_WORK)

    @property
    def appointment(self) -> Appointment | None:
        at = None if self.state is None else self.calendar_deadline(self.state)
        return None if at is None else Appointment(self.address, at)

    def sweep(self) -> None:
        """The store has handed this node the log, because it is due."""
        self._start("sweep", self._sweep)

    async def _sweep(self) -> None:
        await self.load()
        noted = self.appointment
        if noted:
            await self._calendar.add(noted)
        self.submit(Submission(READ, lambda _: None, if_missing=Decision(), next_due=lambda: self._due_again(noted)))

    def _due_again(self, noted: Appointment | None) -> int | None:
        """None leaves the log due, so that another node takes over if this one dies with work undone."""
        if self.state is None:
            return NEVER
        at = self.next_due(self.state)
        is_overdue = at is not None and at <= self.committer.now()
        if is_overdue or self.appointment != noted or next(self.chores(self.state), None):
            return None
        return NEVER if at is None else at

    def evict(self) -> None:
        for pending in (self._timer, *self._tasks.values()):
            if pending:
                pending.cancel()
        self._tasks.clear()
        self._droppable.clear()
        super().evict()
