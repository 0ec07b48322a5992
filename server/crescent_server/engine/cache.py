"""A node's copy of one log, and the commands that wait on it."""

import asyncio
import logging
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from crescent_server.commands import Command, Decision, Lane
from crescent_server.engine.committer import RETRY_SECONDS, Committer
from crescent_server.engine.encoding import encode
from crescent_server.messages import Address
from crescent_server.runtime import metrics
from crescent_server.runtime.pacing import Pace
from crescent_server.store import keys
from crescent_server.store.interface import (
    CONTROL,
    NEVER,
    WHOLE_LOG,
    Append,
    LogEntry,
    LogOutcome,
    LogWork,
    Receipt,
    StoreUnavailable,
    is_affected,
)
from crescent_server.times import Moment
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

log = logging.getLogger(__name__)
S = TypeVar("S")
E = TypeVar("E", bound=BaseModel)
# If the node that stored an event dies before acting on it, another looks at the log this soon.
LOOK_AGAIN_MS = 3000
UNHURRIED_A_BATCH = 25  # commands of one log, other than moves


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The server cannot reach its store just now. Try again.")


def _no_change(_state: object, _now: Moment) -> Decision:
    return Decision()


READ: Command[Any] = Command(_no_change, reads=Lane.WHOLE, writes=Lane.CONTROL)


@dataclass(slots=True)
class Submission(Generic[S]):
    """A command, and who waits for it."""

    command: Command[S]
    done: Callable[[Any], None] | None  # gets the decision's value, or a Refusal
    survives_outage: bool = False  # otherwise it is answered `unavailable`
    if_missing: Decision | None = None  # for when there is no such log; otherwise it is refused
    next_due: Callable[[], int | None] | None = None  # tells the store when some node must next look at the log
    caught_up: bool = False  # the copy has been current since it was submitted

    def lane(self, lane: Lane) -> str:
        """The store's name for it."""
        if lane is Lane.OWN:
            return self.command.owner
        return CONTROL if lane is Lane.CONTROL else WHOLE_LOG

    def finish(self, value: Any) -> None:
        done, self.done = self.done, None
        if done is None:
            return
        try:
            done(value)
        except Exception:
            log.exception("Failed to answer a command")


def _turn(submission: Submission[Any]) -> int:
    """A control entry holds up the rest of its batch, so those go last, and a queue of joins delays no move."""
    if submission.command.reads is Lane.WHOLE:
        return 0  # or it would never find a batch to itself
    return 1 if submission.command.writes is Lane.OWN else 2


def _resolve(future: "asyncio.Future[Any]", value: Any) -> None:
    if future.cancelled():
        return
    if isinstance(value, Refusal):
        future.set_exception(value)
    else:
        future.set_result(value)


_Sent = tuple[Submission[Any], Decision, int]  # with the size of its entry


class CachedLog(ABC, Generic[S, E]):
    """Commands are decided on the cached state, and answered once the store has agreed that it was current."""

    codec: TypeAdapter[list[E]]
    opening: type[E]  # the event that a log starts with, and that holds its whole state

    def __init__(self, address: Address, committer: Committer) -> None:
        self.address, self.code, self.key = address, address.code, keys.log(address)
        self.state: S | None = None
        self.version = 0
        self.committer = committer
        self._queue: list[Submission[S]] = []
        self.size = self.opening_size = 0  # characters in the log, and in its first entry
        self.unchanging = asyncio.Lock()  # while somebody holds it, no event is applied
        self._sent: list[_Sent] = []
        self._is_in_batch = False  # even with no command, since the outcome builds on this copy
        self._catching_up: asyncio.Task[None] | None = None
        self._is_damaged = False

    @abstractmethod
    def apply(self, event: E, at: int) -> None: ...

    @abstractmethod
    def missing(self) -> Refusal: ...

    @abstractmethod
    def changed(self, *, ours: bool) -> None:
        """Called after the commands that caused the change have had their answers."""

    def is_ready_for(self, coming: Sequence[E]) -> bool:
        return True

    async def get_ready_for(self, coming: Sequence[E]) -> None:
        """Fetches what the state needs from outside the log, before anybody can see these events applied."""
        return None

    @property
    def current(self) -> S:
        if self.state is None:
            raise self.missing()
        return self.state

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._is_in_batch or self._catching_up)

    @property
    def may_commit(self) -> bool:
        return self._catching_up is None

    @property
    def is_unhurried(self) -> bool:
        """It has commands waiting, and no move among them."""
        for submission in self._queue:
            if submission.survives_outage:
                return False
        return bool(self._queue)

    def submit(self, submission: Submission[S]) -> None:
        if submission.survives_outage or self.committer.available:
            self._queue.append(submission)
            self.committer.enqueue(self)
        else:
            submission.finish(unavailable())

    async def run(self, command: Command[S], *, if_missing: Decision | None = None) -> Any:
        """Stores what the command decides, and gives the decision's value."""
        future = asyncio.get_running_loop().create_future()
        self.submit(Submission(command, partial(_resolve, future), if_missing=if_missing))
        try:
            return await future
        finally:
            del future  # a refusal's traceback holds this frame, and the cycle would keep the log in memory

    async def run_if_exists(self, command: Command[S]) -> Any:
        return await self.run(command, if_missing=Decision())

    async def create(self, *opening: E) -> bool:
        """False if the log already exists."""
        return bool(await self.run(READ, if_missing=Decision(opening, value=True)))

    async def load(self) -> S | None:
        await self.run_if_exists(READ)
        return self.state

    async def load_if_sound(self) -> S | None:
        """For a list of logs, which a damaged one must not spoil."""
        try:
            return await self.load()
        except Refusal:
            if self._is_damaged:
                return None
            raise

    def give_up(self) -> None:
        """The store is away: answer everything that will not wait for it."""
        for submission in self._unanswered():
            if not submission.survives_outage:
                submission.finish(unavailable())

    def _unanswered(self) -> list[Submission[S]]:
        return [*(submission for submission, _, _ in self._sent), *self._queue]

    def prepare(self, now: Moment) -> LogWork:
        """Decide each command that does not depend on another in the same batch."""
        queue, self._queue, self._is_in_batch = self._queue, [], True
        if len(queue) > 1:
            queue.sort(key=_turn)
        written: set[str] = set()
        appends: list[Append] = []
        for submission in queue:
            reads = submission.lane(submission.command.reads)
            batch_is_full = len(appends) >= UNHURRIED_A_BATCH and not submission.survives_outage
            if batch_is_full or (written and is_affected(reads, written)):
                self._queue.append(submission)
            elif submission.done:
                decision, append = self._decide(submission, reads, now)
                if submission.caught_up and not decision.changes_log:
                    submission.finish(decision.value)
                    continue
                appends.append(append)
                self._sent.append((submission, decision, len(append.body)))
                if append.body or append.restart:
                    written.add(append.lane)
        return LogWork(self.key, self.version, appends)

    def _decide(self, submission: Submission[S], reads: str, now: Moment) -> tuple[Decision, Append]:
        try:
            if self.state is None and submission.if_missing:
                decision = submission.if_missing
            else:
                decision = submission.command.decide(self.current, now)
            return decision, self._append(submission, reads, decision)
        except Refusal as refusal:
            return Decision(value=refusal.with_traceback(None)), Append(reads)
        except Exception:
            log.exception("A command failed in a %s", self.address.kind)
            return Decision(value=unavailable()), Append(reads)

    def _append(self, submission: Submission[S], reads: str, decision: Decision) -> Append:
        if decision.delete:
            return Append(reads, next_due=NEVER, restart=True)
        if not decision.events:
            return Append(reads, next_due=submission.next_due() if submission.next_due else None)
        return Append(
            reads,
            CONTROL if decision.concerns_everyone else submission.lane(submission.command.writes),
            (b"[%b]" % b",".join(map(encode, decision.events))).decode(),
            NEVER if decision.before is None else decision.before,
            NEVER if decision.skip_recheck else self._look_again_ms,
            restart=decision.restart,
        )

    @property
    def _look_again_ms(self) -> int:
        """The operator's tool acts on nothing that it stores."""
        return 0 if self.committer.is_visitor else LOOK_AGAIN_MS

    def finish(self, outcome: LogOutcome, receipt: Receipt) -> None:
        version, self._is_in_batch = self.version, False
        try:
            missed = self._decoded(outcome.missed) if outcome.missed else []
            coming: list[Any] = []
            for _, events in missed:
                coming += events
            for _, decision, _ in self._sent:
                coming += decision.events
            if outcome.behind or self.unchanging.locked() or not self.is_ready_for(coming):
                self._catching_up = asyncio.create_task(self._finish_slowly(outcome, receipt, missed, coming))
                return
            if outcome.reset:
                self.forget()
            for entry, events in missed:
                self._apply_entry(entry, events)
            self._apply_own(outcome, receipt)
        except Exception:
            self._fail()
        else:
            self._answer(outcome, changed=self.version != version or outcome.reset)

    async def _finish_slowly(
        self, outcome: LogOutcome, receipt: Receipt, missed: list[tuple[LogEntry, list[E]]], coming: list[E]
    ) -> None:
        """Outside the shared batch. This log takes no part in another until it is done."""
        version = self.version
        try:
            async with self.unchanging:
                await self.get_ready_for(coming)
                if outcome.reset:
                    self.forget()
                await self._apply_paced(missed)
                if outcome.behind:
                    await self._read_the_rest()
                self._apply_own(outcome, receipt)
        except Exception:
            self._catching_up = None
            self._fail()
        else:
            self._catching_up = None
            self.committer.enqueue(self)  # for what was announced meanwhile
            self._answer(outcome, changed=self.version != version or outcome.reset)

    async def _read_the_rest(self) -> None:
        while True:
            try:
                async with aclosing(self.committer.store.read(self.key, self.version)) as pages:
                    async for page in pages:
                        entries = self._decoded(page)
                        await self.get_ready_for([event for _, events in entries for event in events])
                        await self._apply_paced(entries)
                        await asyncio.sleep(0)  # a page may take less than a slice
                return
            except StoreUnavailable:
                await asyncio.sleep(RETRY_SECONDS)

    def _decoded(self, entries: Sequence[LogEntry]) -> list[tuple[LogEntry, list[E]]]:
        return [(entry, self.codec.validate_json(entry.body)) for entry in entries]

    async def _apply_paced(self, entries: Sequence[tuple[LogEntry, list[E]]]) -> None:
        pace = Pace()
        for entry, events in entries:
            self._apply_entry(entry, events)
            await pace.give_way()

    def _apply_entry(self, entry: LogEntry, events: list[E]) -> None:
        self._apply_all(events, entry.at, len(entry.body))
        self.version = entry.version

    def _apply_all(self, events: Sequence[Any], at: int, size: int) -> None:
        self.size += size
        if type(events[0]) is self.opening:
            self.size = self.opening_size = size
        for event in events:
            self.apply(event, at)

    def _apply_own(self, outcome: LogOutcome, receipt: Receipt) -> None:
        """The entries of a repeated batch have come among the missed ones."""
        for (_, decision, size), accepted in zip(self._sent, outcome.accepted, strict=True):
            if not accepted or receipt.repeated:
                continue
            if decision.events:
                self._apply_all(decision.events, receipt.at, size)
                self.version += 1
            elif decision.delete:
                self.forget()

    def _answer(self, outcome: LogOutcome, *, changed: bool) -> None:
        sent, self._sent = self._sent, []
        again, ours, self._is_damaged = [], False, False
        for (submission, decision, _), accepted in zip(sent, outcome.accepted, strict=True):
            if accepted:
                ours = ours or bool(decision.events)
                submission.finish(decision.value)
            else:
                metrics.CONFLICTS.inc()
                submission.caught_up = not outcome.behind
                again.append(submission)
        self._queue[:0] = again
        if self._queue:
            self.committer.enqueue(self)
        if changed:
            try:  # not `contained`, which would add a fiftieth to the cost of a move
                self.changed(ours=ours)
            except Exception:
                log.exception("Failed to act on a change")

    def _fail(self) -> None:
        """One unreadable log must not stop the others."""
        # Damage needs no traceback, and a fault of ours does.
        log.error("Cannot apply the log %s", self.key, exc_info=not isinstance(sys.exception(), ValidationError))
        self._is_damaged = True
        self._drop_commands()
        self.forget()

    def _drop_commands(self) -> None:
        unanswered = self._unanswered()
        self._sent, self._queue = [], []
        for submission in unanswered:
            submission.finish(unavailable())

    def forget(self) -> None:
        self.state, self.version = None, 0

    def evict(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()
            self._catching_up = None
            self._drop_commands()
        self.forget()
