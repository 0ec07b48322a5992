"""The latest entries of a numbered list that any node, or the operator's tool, may add to."""

from typing import Generic, TypeVar

from pydantic import BaseModel

from crescent_server.ledger import keys
from crescent_server.ledger.documents import read_each
from crescent_server.store.interface import Change, Store

M = TypeVar("M", bound=BaseModel)


class Feed(Generic[M]):
    def __init__(self, store: Store, name: str, model: type[M], kept: int) -> None:
        self._store, self._name, self._model, self._kept = store, name, model, kept

    async def latest_number(self) -> int:
        return int((await self._store.get(self._name))[0] or 0)

    async def add_to(self, change: Change, entry: M) -> None:
        """The change then fails if somebody else adds an entry first."""
        latest = await self.latest_number()
        change.expect[self._name] = str(latest) if latest else None
        change.put |= {
            self._name: str(latest + 1),
            keys.feed_entry(self._name, latest + 1): entry.model_dump_json(),
            keys.feed_entry(self._name, latest + 1 - self._kept): None,
        }

    async def add(self, entry: M) -> None:
        while True:
            await self.add_to(change := Change(), entry)
            if await self._store.write(change):
                return

    async def after(self, known: int) -> tuple[int, list[M]]:
        """The latest number, and the entries since that one, the oldest first."""
        latest = await self.latest_number()
        numbers = range(max(known, latest - self._kept) + 1, latest + 1)
        entries = await read_each(self._store, self._model, [keys.feed_entry(self._name, one) for one in numbers])
        return latest, list(filter(None, entries))
