"""How many are online, waiting and racing, on all nodes."""

import asyncio
from collections import Counter
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from crescent_server.engine.containment import contained
from crescent_server.hosting.facilities import Facilities
from crescent_server.hosting.ledger import Headcount, Headcounts
from crescent_server.modes.quick.queue import Ticket
from crescent_server.players.ledger.accounts import Account
from crescent_shared.game.modes import ModeName

SHARE_SECONDS = 3
# A count takes time by the size of the crowd, so a larger one is kept for longer.
SECONDS_A_PLAYER = 0.001


class Figures(NamedTuple):
    online: int
    racing: int
    tickets: dict[str, Ticket]  # of those who are waiting, by player
    pools: Counter[tuple[ModeName, bool]]
    avoided: dict[str, set[str]]  # by player: who of those has blocked them, as far as the queue knows

    def rivals_for(self, reader: Account | None) -> dict[str, int]:
        """By way to play: how many are waiting whom the reader could race."""
        pools = self.pools
        if reader and (apart := self.tickets.keys() & {reader.id, *reader.blocked, *self.avoided.get(reader.id, ())}):
            pools = pools - Counter(self.tickets[player].pool for player in apart)
        return {mode: count for (mode, is_bot), count in pools.items() if is_bot == bool(reader and reader.bot)}


class Census:
    def __init__(self, node: str, facilities: Facilities, count_here: Callable[[], Headcount]) -> None:
        self._node, self._facilities, self._count_here = node, facilities, count_here
        self._latest, self._fresh_until = Figures(0, 0, {}, Counter(), {}), 0.0
        self._counting = asyncio.Lock()

    async def figures(self) -> Figures:
        async with self._counting:
            if monotonic() >= self._fresh_until:
                self._latest = await self._count()
                self._fresh_until = monotonic() + min(SHARE_SECONDS, self._latest.online * SECONDS_A_PLAYER)
        return self._latest

    async def _count(self) -> Figures:
        ledger, world = self._facilities.ledger, self._facilities.world
        by_node = (await ledger.headcounts.read()).by_node | {self._node: self._count_here()}
        counts = [count for node, count in by_node.items() if node in world.nodes]
        queued = (await ledger.queue.read()).tickets.items()
        tickets = {player: ticket for player, ticket in queued if ticket.node in world.nodes and not ticket.match}
        avoided: dict[str, set[str]] = {}
        for player, ticket in tickets.items():
            for other in ticket.avoids:
                avoided.setdefault(other, set()).add(player)
        online, racing = sum(count.online for count in counts), sum(count.racing for count in counts)
        return Figures(online, racing, tickets, Counter(ticket.pool for ticket in tickets.values()), avoided)

    async def keep_sharing(self) -> None:
        while True:
            await asyncio.sleep(SHARE_SECONDS)
            if len(self._facilities.world.nodes) > 1:
                with contained("share the headcount"):
                    await self._facilities.ledger.headcounts.change(self._enter_own)

    def _enter_own(self, counts: Headcounts) -> None:
        alive = {node: count for node, count in counts.by_node.items() if node in self._facilities.world.nodes}
        counts.by_node = alive | {self._node: self._count_here()}
