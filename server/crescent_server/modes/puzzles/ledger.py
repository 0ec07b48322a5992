"""Each player's progress with puzzles. It stands on no leaderboard, so tries are taken on trust."""

from collections.abc import Sequence
from functools import reduce

from pydantic import RootModel

from crescent_server.store import keys
from crescent_server.store.documents import readable
from crescent_server.store.interface import Change, Store
from crescent_shared.puzzles.progress import Progress, Try

_Kept = RootModel[Progress]


class PuzzleProgress:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: str) -> Progress:
        return await self.count(player, [])

    async def count(self, player: str, tries: Sequence[Try]) -> Progress:
        key, deleted = keys.puzzles(player), keys.deleted(player)
        while True:
            doc, is_deleted = await self._store.get(key, deleted)
            old = (readable(_Kept, key, doc) or _Kept(Progress())).root
            new = reduce(Progress.after, tries, old)
            change = Change(expect={key: doc, deleted: None}, put={key: _Kept(new).model_dump_json()})
            if new == old or is_deleted or await self._store.write(change):
                return new
