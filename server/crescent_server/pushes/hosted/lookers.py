"""Who is looking, and so needs no push. A node knows its own connections, and tells the others through the store."""

import asyncio
from collections import Counter

from crescent_server.engine.committer import TICK_SECONDS
from crescent_server.engine.containment import contained
from crescent_server.hosting.facilities import Facilities
from crescent_server.runtime.pacing import until_woken
from crescent_server.store.interface import StoreUnavailable

REST_SECONDS = 0.1  # so that a crowd's comings and goings share their writes


class Lookers:
    def __init__(self, node: str, facilities: Facilities) -> None:
        self._node, self._facilities = node, facilities
        self._players: dict[int, str] = {}  # by connection
        self._connections: Counter[str] = Counter()
        self._untold: set[str] = set()
        self._has_work = asyncio.Event()

    def note(self, connection: int, player: str | None) -> None:
        """Who looks through that connection, if anybody does."""
        if (before := self._players.get(connection)) == player:
            return
        if before:
            del self._players[connection]
            self._connections[before] -= 1
            if not self._connections[before]:
                del self._connections[before]
        if player:
            self._players[connection] = player
            self._connections[player] += 1
        self._untold.update(filter(None, (before, player)))
        self._has_work.set()

    async def has(self, player: str) -> bool:
        if player in self._connections:
            return True
        return bool(await self._facilities.ledger.looks.nodes_of(player, self._facilities.world.is_dead) - {self._node})

    async def run(self) -> None:
        while True:
            await until_woken(self._has_work, TICK_SECONDS)
            with contained("tell who is looking"):
                await self._tell()
            await asyncio.sleep(REST_SECONDS)

    async def _tell(self) -> None:
        players, self._untold = self._untold, set()
        try:
            if looking := {player: player in self._connections for player in players}:
                await self._facilities.ledger.looks.note(self._node, looking, self._facilities.committer.now())
        except StoreUnavailable:
            self._untold |= players
            raise
