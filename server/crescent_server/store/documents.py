"""Documents as models. One may be damaged, and it must not fail those who ask about the others."""

import logging
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from crescent_server.runtime.pacing import Pace
from crescent_server.store import keys
from crescent_server.store.interface import Change, Store

log = logging.getLogger(__name__)
M = TypeVar("M", bound=BaseModel)


def readable(model: type[M], key: str, doc: str | None) -> M | None:
    """None if it is absent or damaged."""
    try:
        return None if doc is None else model.model_validate_json(doc)
    except ValidationError:
        _warn_once(key)
        return None


async def read_each(store: Store, model: type[M], keys: Sequence[str]) -> list[M | None]:
    docs = await store.get(*keys) if keys else []
    found, pace = [], Pace()
    for key, doc in zip(keys, docs, strict=True):
        found.append(readable(model, key, doc))
        await pace.give_way()
    return found


@lru_cache(maxsize=1000)
def _warn_once(key: str) -> None:
    log.warning("The document %s cannot be read, and is passed over.", key)


async def put_once(store: Store, key: str, value: str) -> str:
    """The document's value: this one, unless somebody was first."""
    while not (found := (await store.get(key))[0]):
        await store.write(Change(expect={key: None}, put={key: value}))
    return found


class SharedDoc(Generic[M]):
    def __init__(self, store: Store, key: str, model: type[M]) -> None:
        self._store, self._key, self._model = store, key, model

    async def read(self) -> M:
        (doc,) = await self._store.get(self._key)
        return self._value_in(doc)

    def _value_in(self, doc: str | None) -> M:
        """None of these is worth mending, so a damaged one starts afresh."""
        return readable(self._model, self._key, doc) or self._model()

    async def change(self, edit: Callable[[M], None]) -> M:
        """`edit` is called again if another node has written meanwhile. Returns what is stored."""
        while True:
            (doc,) = await self._store.get(self._key)
            value = self._value_in(doc)
            edit(value)
            new = value.model_dump_json(exclude_defaults=True)
            if new == (doc or "{}") or await self._store.write(Change({self._key: doc}, {self._key: new})):
                return value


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
