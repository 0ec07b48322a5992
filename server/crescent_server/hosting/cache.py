"""A node's copy of one log, and the commands that wait on it."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from crescent_server import metrics
from crescent_server.decision import Decision
from crescent_server.hosting.committer import RETRY_SECONDS, UNHURRIED_A_BATCH, Committer
from crescent_server.hosting.containment import contained
from crescent_server.pacing import Pace
from crescent_server.store.interface import (
    CONTROL,
    NEVER,
    WHOLE_LOG,
    Append,
    Entry,
    LogOutcome,
    LogWork,
    Receipt,
    StoreUnavailable,
)
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

log = logging.getLogger(__name__)
S = TypeVar("S")
E = TypeVar("E", bound=BaseModel)
# If the node that stored an event dies before acting on it, another looks at the log this soon.
LOOK_AGAIN_MS = 3000


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The server cannot reach its store just now. Try again.")


@dataclass(slots=True)
class Command(Generic[S]):
    decide: Callable[[S | None, int], Decision]
    reads: str
    done: Callable[[Any], None] | None  # gets the decision's value, or a Refusal
    patient: bool = False  # waits through an outage
    park: Callable[[], int | None] | None = None
    caught_up: bool = False

    def finish(self, value: Any) -> None:
        done, self.done = self.done, None
        try:
            if done:
                done(value)
        except Exception:
            log.exception("Failed to answer a command")


class _Sent(NamedTuple):
    command: Command[Any]
    decision: Decision
    size: int


class CachedLog(ABC, Generic[S, E]):
    """Commands are decided on the cached state, and answered once the store has agreed that it was current."""

    codec: TypeAdapter[list[E]]
    opening: type[E]  # the event that a log starts with, and that holds its whole state

    def __init__(self, key: str, committer: Committer) -> None:
        self.key = key
        self.state: S | None = None
        self.version = 0
        self.committer = committer
        self._queue: list[Command[S]] = []
        self.size = self.opening_size = 0  # characters in the log, and in its first entry
        self.standing_still = asyncio.Lock()  # while somebody holds it, no event is applied
        self._sent: list[_Sent] = []
        self._catching_up: asyncio.Task[None] | None = None

    @abstractmethod
    def apply(self, event: E, at: int) -> None: ...

    @abstractmethod
    def missing(self) -> Refusal: ...

    @abstractmethod
    def changed(self, *, ours: bool) -> None:
        """Called after the commands that caused the change have had their answers."""

    @property
    def current(self) -> S:
        if self.state is None:
            raise self.missing()
        return self.state

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._sent or self._catching_up)

    @property
    def may_commit(self) -> bool:
        return self._catching_up is None

    @property
    def is_unhurried(self) -> bool:
        """It has commands waiting, and no move among them."""
        return bool(self._queue) and not any(command.patient for command in self._queue)

    def submit(self, command: Command[S]) -> None:
        if command.patient or self.committer.available:
            self._queue.append(command)
            self.committer.enqueue(self)
        else:
            command.finish(unavailable())

    async def ask(self, decide: Callable[[S | None, int], Decision], reads: str) -> Any:
        future = asyncio.get_running_loop().create_future()
        self.submit(Command(decide, reads, lambda value: None if future.done() else future.set_result(value)))
        if isinstance(value := await future, Refusal):
            raise value
        return value

    async def run(self, decide: Callable[[S, int], Decision], reads: str = CONTROL) -> Any:
        """Store what `decide` returns, and give its value. `reads` names the lane that it depends on."""
        return await self.ask(lambda _, now: decide(self.current, now), reads)

    async def create(self, *events: E) -> bool:
        """False if the log already exists."""
        created = await self.ask(lambda state, _: Decision(events * (state is None), value=state is None), WHOLE_LOG)
        return bool(created)

    async def load(self) -> S | None:
        await self.ask(lambda _state, _now: Decision(), WHOLE_LOG)
        return self.state

    def give_up(self) -> None:
        """The store is away: answer everything that will not wait for it."""
        for command in [*self._queue, *(sent.command for sent in self._sent)]:
            if not command.patient:
                command.finish(unavailable())

    def prepare(self, now: int) -> LogWork:
        """Decide each command that does not depend on another in the same batch."""
        queue, self._queue = self._queue, []
        if len(queue) > 1:  # lanes before control, so that a queue of joins never holds up moves
            queue.sort(key=lambda command: (command.reads != WHOLE_LOG, command.reads == CONTROL))
        written: set[str] = set()
        appends: list[Append] = []
        for command in queue:
            depends = written and (command.reads == WHOLE_LOG or command.reads in written or CONTROL in written)
            if depends or (len(appends) >= UNHURRIED_A_BATCH and not command.patient):
                self._queue.append(command)
            elif command.done:
                decision, append = self._decide(command, now)
                if command.caught_up and not decision.events and not decision.restart:
                    command.finish(decision.value)
                    continue
                appends.append(append)
                self._sent.append(_Sent(command, decision, len(append.body)))
                if decision.events or decision.restart:
                    written.add(decision.lane)
        return LogWork(self.key, self.version, appends)

    def _decide(self, command: Command[S], now: int) -> tuple[Decision, Append]:
        try:
            decision = command.decide(self.state, now)
            return decision, self._append(command, decision)
        except Refusal as refusal:
            return Decision(value=refusal), Append(command.reads)
        except Exception:
            log.exception("A command failed in %s", self.key.partition(":")[0])
            return Decision(value=unavailable()), Append(command.reads)

    def _append(self, command: Command[S], decision: Decision) -> Append:
        if not decision.events:
            park = NEVER if decision.restart else command.park() if command.park else None
            return Append(command.reads, park=park, restart=decision.restart)
        return Append(
            command.reads,
            decision.lane,
            to_json(decision.events).decode(),
            NEVER if decision.before is None else decision.before,
            NEVER if decision.quiet else LOOK_AGAIN_MS,
            restart=decision.restart,
        )

    def finish(self, outcome: LogOutcome, receipt: Receipt) -> None:
        if outcome.behind or self.standing_still.locked():
            self._catching_up = asyncio.create_task(self._finish_slowly(outcome, receipt))
            return
        version = self.version
        try:
            if outcome.reset:
                self.forget()
            for entry in outcome.missed:
                self._apply_entry(entry)
            self._apply_own(outcome, receipt)
        except Exception:
            self._fail()
        else:
            self._answer(outcome, changed=self.version != version or outcome.reset)

    async def _finish_slowly(self, outcome: LogOutcome, receipt: Receipt) -> None:
        """Outside the shared batch. This log takes no part in another until it is done."""
        version = self.version
        try:
            async with self.standing_still:
                if outcome.reset:
                    self.forget()
                await self._apply_paced(outcome.missed)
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
                        await self._apply_paced(page)
                        await asyncio.sleep(0)  # a page may take less than a slice
                return
            except StoreUnavailable:
                await asyncio.sleep(RETRY_SECONDS)

    async def _apply_paced(self, entries: Sequence[Entry]) -> None:
        pace = Pace()
        for entry in entries:
            self._apply_entry(entry)
            await pace.give_way()

    def _apply_entry(self, entry: Entry) -> None:
        self._apply_all(self.codec.validate_json(entry.body), entry.at, len(entry.body))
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
            elif decision.restart:
                self.forget()

    def _answer(self, outcome: LogOutcome, *, changed: bool) -> None:
        sent, self._sent = self._sent, []
        again, ours = [], False
        for (command, decision, _), accepted in zip(sent, outcome.accepted, strict=True):
            if accepted:
                ours = ours or bool(decision.events)
                command.finish(decision.value)
            else:
                metrics.CONFLICTS.inc()
                command.caught_up = not outcome.behind
                again.append(command)
        self._queue[:0] = again
        if self._queue:
            self.committer.enqueue(self)
        if changed:
            with contained("act on a change"):
                self.changed(ours=ours)

    def _fail(self) -> None:
        """One unreadable log must not stop the others."""
        log.exception("Cannot apply the log %s", self.key)
        self._drop_commands()
        self.forget()

    def _drop_commands(self) -> None:
        commands = [*(sent.command for sent in self._sent), *self._queue]
        self._sent, self._queue = [], []
        for command in commands:
            command.finish(unavailable())

    def forget(self) -> None:
        self.state, self.version = None, 0

    def evict(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()
            self._catching_up = None
            self._drop_commands()
        self.forget()
