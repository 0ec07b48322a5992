"""Rating that a recount has given a player, until they have seen it."""

from crescent_server.store import keys
from crescent_server.store.interface import Change, Store


def note_refund(change: Change, player: str, unseen: str | None, points: int) -> None:
    """Part of the write that changes their rating. Points that are taken again come off it."""
    if points:
        key, total = keys.refund(player), int(unseen or 0) + points
        change.expect[key], change.put[key] = unseen, str(total) if total > 0 else None


class Refunds:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def unseen(self, player: str) -> int:
        return int((await self._store.get(keys.refund(player)))[0] or 0)

    async def note_seen(self, player: str) -> None:
        if await self.unseen(player):
            await self._store.write(Change(put={keys.refund(player): None}))
