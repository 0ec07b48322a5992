"""Deadlines and chores. Both follow from a log's state, so any node can take them up after a crash."""

import asyncio
import logging
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from time import monotonic
from typing import NamedTuple

from crescent_server.decision import Decision
from crescent_server.hosting.cache import CachedLog, Command, E, S
from crescent_server.hosting.committer import Committer
from crescent_server.hosting.containment import contained
from crescent_server.store.interface import NEVER, WHOLE_LOG, StoreUnavailable
from crescent_shared.language import Refusal

log = logging.getLogger(__name__)
Work = Callable[[], Awaitable[object]]
RETRY_SECONDS = 1
EVERY_NODES_WORK = ("advance", "announce")


class Chore(NamedTuple):
    name: str
    work: Work
    droppable: bool = False  # it is cancelled as soon as the state no longer calls for it


class AttendedLog(CachedLog[S, E]):
    def __init__(self, key: str, committer: Committer) -> None:
        super().__init__(key, committer)
        self.used_at = monotonic()
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._droppable: set[str] = set()

    @abstractmethod
    def deadline(self, state: S) -> int | None: ...

    @abstractmethod
    def advance(self, state: S, now: int) -> Decision: ...

    @abstractmethod
    def chores(self, state: S) -> Iterator[Chore]:
        """Work outside the log. Each is safe to repeat, and ends with an event that removes the need for it."""

    @abstractmethod
    def refresh(self) -> None:
        """Tell the viewers again how much time is left."""

    @property
    @abstractmethod
    def watched(self) -> bool: ...

    def park_at(self, state: S) -> int | None:
        """When some node must next look at the log, if nothing else happens."""
        return self.deadline(state)

    @property
    def idle(self) -> bool:
        return not (self.busy or self._tasks or self.watched)

    def review(self, *, responsible: bool) -> None:
        """Every node with a copy keeps its deadlines. Chores go to the one that caused them, or was handed the log."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self.committer.is_visitor:
            return
        with contained("review a log"):
            self._keep_chores(start=responsible)
            if self.state is not None and (deadline := self.deadline(self.state)) is not None:
                wait = max(0, deadline - self.committer.now()) / 1000
                self._timer = asyncio.get_running_loop().call_later(wait, self._start, "advance", self._advance)

    def _keep_chores(self, *, start: bool) -> None:
        if not start and not self._droppable:
            return
        chores = [] if self.state is None else list(self.chores(self.state))
        for name in self._droppable - {chore.name for chore in chores}:
            self._droppable.remove(name)
            self._tasks.pop(name).cancel()
        for chore in chores if start else ():
            self._start(chore.name, chore.work)
            if chore.droppable:
                self._droppable.add(chore.name)

    async def _advance(self) -> None:
        await self.run(self.advance, WHOLE_LOG)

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

    def sweep(self) -> None:
        """The store has handed this node the log, because it is due."""
        self._start("sweep", self._sweep)

    async def _sweep(self) -> None:
        def park() -> int | None:
            if self.state is None:
                return NEVER
            at = self.park_at(self.state)
            busy = next(self.chores(self.state), None) or (at is not None and at <= self.committer.now())
            return None if busy else NEVER if at is None else at

        await self.load()
        self.submit(Command(lambda _state, _now: Decision(), WHOLE_LOG, lambda _: None, park=park))

    def evict(self) -> None:
        for pending in (self._timer, *self._tasks.values()):
            if pending:
                pending.cancel()
        self._tasks.clear()
        self._droppable.clear()
        super().evict()
