"""A document that several nodes keep changing."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pydantic import BaseModel

from crescent_server.ledger.documents import readable
from crescent_server.store.interface import Change, Store

M = TypeVar("M", bound=BaseModel)


class SharedDoc(Generic[M]):
    def __init__(self, store: Store, key: str, model: type[M]) -> None:
        self._store, self._key, self._model = store, key, model

    async def read(self) -> M:
        (doc,) = await self._store.get(self._key)
        return self._value_in(doc)

    def _value_in(self, doc: str | None) -> M:
        """None of these must outlive its connections, so a damaged one starts afresh."""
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
