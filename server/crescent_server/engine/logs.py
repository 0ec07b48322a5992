"""The logs that one node has in memory, of whatever kind, and the messages between them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any
from weakref import WeakValueDictionary

from crescent_server.engine.committer import Clock
from crescent_server.engine.scheduled_log import ScheduledLog
from crescent_server.messages import Address, Message

AnyLog = ScheduledLog[Any, Any]
EVICT_SECONDS = 10


class Logs:
    def __init__(self, kinds: Mapping[str, Callable[[str], AnyLog]], clock: Clock) -> None:
        """`kinds` makes a log of each kind from its code."""
        self._kinds, self._clock = kinds, clock
        self._cached: dict[Address, AnyLog] = {}
        # A coroutine may hold a log beyond its eviction, and there must never be two copies of one.
        self._known: WeakValueDictionary[Address, AnyLog] = WeakValueDictionary()

    def __len__(self) -> int:
        return len(self._cached)

    def __iter__(self) -> Iterator[AnyLog]:
        return iter(list(self._cached.values()))

    def at(self, address: Address) -> AnyLog:
        """It has no state until a command or `load` has read it."""
        hosted = self._known.get(address)
        if hosted is None:
            hosted = self._known[address] = self._kinds[address.kind](address.code)
        self._cached[address] = hosted
        hosted.used_at = self._clock.monotonic()
        return hosted

    def if_cached(self, address: Address) -> AnyLog | None:
        return self._cached.get(address)

    async def send(self, message: Message) -> Any:
        return await self.at(message.to).receive(message)

    def evicting_idle(self) -> Iterator[None]:
        """A step for each, since all the rooms of a round fall idle together."""
        stale = self._clock.monotonic() - EVICT_SECONDS
        for hosted in self:
            if hosted.used_at < stale and hosted.idle and hosted.address in self._cached:
                self._cached.pop(hosted.address).evict()
                hosted.committer.let_go(hosted, hosted.key)
                yield
