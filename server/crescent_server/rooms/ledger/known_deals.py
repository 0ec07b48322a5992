"""Who knows which deal. They get no counted first attempt at it, and no ghost on it."""

from collections.abc import Iterable

from crescent_server.store import keys
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store


class KnownDeals:
    """Counting a race notes that its players were dealt it. Whatever else shows a deal must say so here, and first."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def note_shown(self, player: str | None, seed: str) -> None:
        """Of a visitor nothing can be noted."""
        if player and not await self.knows(player, seed):
            await self.note_all([(player, seed)])

    async def note_all(self, players_and_seeds: Iterable[tuple[str, str]]) -> None:
        change = Change(scores=[(keys.shown(player), keys.deal_tag(seed), 0) for player, seed in players_and_seeds])
        await self._store.write(change)

    async def was_shown(self, player: str, seed: str) -> bool:
        return await Index(self._store, keys.shown(player)).has(keys.deal_tag(seed))

    async def knows(self, player: str, seed: str) -> bool:
        return await self._store.get(keys.dealt(player, seed)) != [None] or await self.was_shown(player, seed)
