"""A node's copy of one log, and the commands that wait on it."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from crescent_server import metrics
from crescent_server.decision import Decision
from crescent_server.hosting.committer import Committer
from crescent_server.store.interface import CONTROL, NEVER, WHOLE_LOG, Append, LogOutcome, LogWork, Receipt
from crescent_shared.language import Refusal

log = logging.getLogger(__name__)
S = TypeVar("S")
E = TypeVar("E", bound=BaseModel)
# If the node that stored an event dies before acting on it, another looks at the log this soon.
LOOK_AGAIN_MS = 3000


def unavailable() -> Refusal:
    return Refusal("unavailable", "The server cannot reach its store just now. Try again.")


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
        if done:
            done(value)


class CachedLog(ABC, Generic[S, E]):
    """Commands are decided on the cached state, and answered once the store has agreed that it was current."""

    codec: TypeAdapter[list[E]]

    def __init__(self, key: str, committer: Committer) -> None:
        self.key = key
        self.state: S | None = None
        self.version = 0
        self.committer = committer
        self._queue: list[Command[S]] = []
        self._sent: list[tuple[Command[S], Decision]] = []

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
        return bool(self._queue or self._sent)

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
        for command in [*self._queue, *(command for command, _ in self._sent)]:
            if not command.patient:
                command.finish(unavailable())

    def prepare(self, now: int) -> LogWork:
        """Decide each command that does not depend on another in the same batch."""
        queue, self._queue = self._queue, []
        if len(queue) > 1:  # lanes before control, so that a queue of joins never holds up moves
            queue.sort(key=lambda command: (command.reads != WHOLE_LOG, command.reads == CONTROL))
        written: set[str] = set()
        appends = []
        for command in queue:
            if written and (command.reads == WHOLE_LOG or command.reads in written or CONTROL in written):
                self._queue.append(command)
            elif command.done:
                decision = self._decide(command, now)
                if command.caught_up and not decision.events and not decision.restart:
                    command.finish(decision.value)
                    continue
                appends.append(self._append(command, decision))
                self._sent.append((command, decision))
                if decision.events or decision.restart:
                    written.add(decision.lane)
        return LogWork(self.key, self.version, appends)

    def _decide(self, command: Command[S], now: int) -> Decision:
        try:
            return command.decide(self.state, now)
        except Refusal as refusal:
            return Decision(value=refusal)
        except Exception:
            log.exception("A command failed in %s", self.key.partition(":")[0])
            return Decision(value=unavailable())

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
        sent, self._sent = self._sent, []
        version = self.version
        try:
            stored = self._fold(sent, outcome, receipt)
        except Exception:
            # One unreadable log must not stop the others.
            log.exception("Cannot apply the log %s", self.key)
            self.forget()
            for command in [*(command for command, _ in sent), *self._queue]:
                command.finish(unavailable())
            return
        again = []
        for (command, decision), accepted in zip(sent, outcome.accepted, strict=True):
            if accepted:
                command.finish(decision.value)
            else:
                metrics.CONFLICTS.inc()
                command.caught_up = True
                again.append(command)
        self._queue[:0] = again
        if self._queue:
            self.committer.enqueue(self)
        if self.version != version or outcome.reset:
            self.changed(ours=stored)

    def _fold(self, sent: Sequence[tuple[Command[S], Decision]], outcome: LogOutcome, receipt: Receipt) -> bool:
        if outcome.reset:
            self.forget()
        for entry in outcome.missed:
            for event in self.codec.validate_json(entry.body):
                self.apply(event, entry.at)
            self.version = entry.version
        stored = False
        for (_, decision), accepted in zip(sent, outcome.accepted, strict=True):
            stored |= accepted and bool(decision.events)
            if not accepted or receipt.repeated:
                continue
            events: Sequence[Any] = decision.events
            for event in events:
                self.apply(event, receipt.at)
            if events:
                self.version += 1
            elif decision.restart:
                self.forget()
        return stored

    def forget(self) -> None:
        self.state, self.version = None, 0
