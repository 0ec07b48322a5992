"""A sorted set of codes, lowest score first."""

from collections.abc import AsyncIterator, Sequence
from math import inf

from crescent_server.store.interface import Change, Store

PAGE = 500


class Index:
    def __init__(self, store: Store, key: str) -> None:
        self._store, self._key = store, key

    async def add(self, member: str, score: float) -> None:
        await self._store.write(Change(scores=[(self._key, member, score)]))

    async def remove(self, members: Sequence[str]) -> None:
        if members:
            await self._store.write(Change(scores=[(self._key, member, None) for member in members]))

    async def has(self, member: str) -> bool:
        return await self._store.rank(self._key, member) is not None

    async def count(self, below: float = inf) -> int:
        return await self._store.count(self._key, below)

    async def part(self, limit: int, offset: int = 0) -> list[tuple[str, float]]:
        return await self._store.members(self._key, limit, offset)

    async def pages(self, size: int = PAGE) -> AsyncIterator[dict[str, float]]:
        """Each member with its score."""
        offset = 0
        while members := await self.part(size, offset):
            yield dict(members)
            if len(members) < size:
                return
            offset += size
