"""Work that follows from a change of an account. It is stored in the same write, so a crash cannot lose it."""

from typing import Literal, NamedTuple, cast

from crescent_server.store import keys
from crescent_server.store.index import Index
from crescent_server.store.interface import Store

Kind = Literal["name", "ban", "erase", "address", "look"]
DUE_AT_ONCE = 50


class Chore(NamedTuple):
    kind: Kind
    player: str
    detail: str = ""  # tells it from an earlier one, which a node may be finishing just now

    @property
    def member(self) -> str:
        return " ".join(self)

    def at(self, service: int | None) -> tuple[str, str, float | None]:
        """For the scores of a `Change`. None removes it."""
        return keys.CHORES, self.member, service

    def at_once(self) -> tuple[str, str, float | None]:
        return self.at(0)


class Due(NamedTuple):
    chore: Chore
    is_new: bool


class Chores:
    def __init__(self, store: Store) -> None:
        self._index = Index(store, keys.CHORES)

    async def due(self, now: int) -> list[Due]:
        found = [(member.split(" ", 2), at) for member, at in await self._index.part(DUE_AT_ONCE) if at <= now]
        return [Due(Chore(cast(Kind, kind), player, detail), at == 0) for (kind, player, detail), at in found]

    async def put_off(self, chore: Chore, until: int) -> None:
        await self._index.add(chore.member, until)

    async def remove(self, chore: Chore) -> None:
        await self._index.remove([chore.member])
