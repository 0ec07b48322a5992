"""Rating that a recount has given a player, until they have seen it."""

from crescent_server.store import keys
from crescent_server.store.interface import Change, Store


def note_refund(change: Change, player: str, unseen: str | None, points: int) -> None:
    """Part of the write that changes their rating. Gains and losses that they have not seen cancel out."""
    if points:
        key, total = keys.refund(player), int(unseen or 0) + points
        change.expect[key], change.put[key] = unseen, str(total) if total else None


class Refunds:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def unseen(self, player: str) -> int:
        return max(0, int((await self._store.get(keys.refund(player)))[0] or 0))

    async def note_seen(self, player: str) -> None:
        if await self._store.get(keys.refund(player)) != [None]:
            await self._store.write(Change(put={keys.refund(player): None}))
