"""One server process: the logs that it has in memory, and what they share."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from math import sqrt
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

from crescent_server import metrics
from crescent_server.config import Config
from crescent_server.hosting.audience import QUICKEST_PROGRESS_SECONDS, Peer, encode
from crescent_server.hosting.committer import Committer
from crescent_server.hosting.containment import contained
from crescent_server.hosting.dealer import Dealer
from crescent_server.hosting.duties import AttendedLog
from crescent_server.hosting.room import HostedRoom
from crescent_server.hosting.tournament import HostedTournament
from crescent_server.ledger.archive import Archive
from crescent_server.ledger.players import Players
from crescent_server.ledger.scoring import PastRace
from crescent_server.ledger.secrets import new_id
from crescent_server.race.timers import World
from crescent_server.store.interface import Change, Receipt, Store, StoreUnavailable
from crescent_shared.protocol.replies import Status

EVICT_SECONDS = 10


class Node:
    def __init__(self, store: Store, config: Config, wall: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        """`wall` dates things for people. Every deadline is in service time."""
        self.id = new_id()
        self.store, self.config, self.wall = store, config, wall
        self.players, self.archive, self.dealer = Players(store), Archive(store), Dealer(store, config)
        self.committer = Committer(store, self.id, config.gather_ms, self)
        self.world = World({self.id}, 0, config.room_expiry * 1000)
        self.peers: set[Peer] = set()
        self.cached: dict[str, AttendedLog[Any, Any]] = {}
        # A coroutine may hold a log beyond its eviction, and there must never be two copies of one.
        self._known: WeakValueDictionary[str, AttendedLog[Any, Any]] = WeakValueDictionary()
        self._told_available = True

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.committer.run())
                tasks.create_task(self.committer.keep_time())
                tasks.create_task(self.store.follow(self.id, self._heard_of))
                tasks.create_task(self.dealer.keep_pools_full())
        finally:
            for hosted in self.cached.values():
                hosted.evict()
            await self.dealer.close()
            with suppress(StoreUnavailable, TimeoutError):
                await asyncio.wait_for(self.store.release(self.id), 1)

    @asynccontextmanager
    async def visiting(self) -> AsyncIterator[None]:
        """In place of `run`, for the operator's tool: it takes no lease, and leaves deadlines and chores to servers."""
        self.committer.is_visitor = self.committer.available = True
        committing = asyncio.create_task(self.committer.run())
        try:
            yield
        finally:
            committing.cancel()
            await asyncio.wait([committing])

    def _log(self, key: str) -> Any:
        kind, _, code = key.partition(":")
        hosted = self._known.get(key)
        if hosted is None:
            hosted = self._known[key] = HostedRoom(self, code) if kind == "room" else HostedTournament(self, code)
        self.cached[key] = hosted
        hosted.used_at = monotonic()
        return hosted

    def room(self, code: str) -> HostedRoom:
        hosted: HostedRoom = self._log(f"room:{code}")
        return hosted

    def tournament(self, code: str) -> HostedTournament:
        hosted: HostedTournament = self._log(f"tournament:{code}")
        return hosted

    def today(self) -> str:
        return self.wall().date().isoformat()

    def progress_seconds(self) -> float:
        """Progress costs more than the moves themselves, so a busy node sends it less often."""
        return max(QUICKEST_PROGRESS_SECONDS, sqrt(len(self.peers)) / 20)

    async def is_sealed(self, race: PastRace) -> bool:
        if race.tournament:
            tournament = await self.tournament(race.tournament[0]).load()
            return tournament is not None and tournament.is_sealed(race.tournament[1])
        return race.day is not None and race.day >= self.today()

    async def note_seats(self, seats: Sequence[tuple[str, str]]) -> None:
        """Written before the seat is taken, so a player's set holds every room where they may have one."""
        await self.store.write(
            Change(scores=[(f"seats:{player}", room, self.committer.now()) for player, room in seats])
        )

    def _heard_of(self, keys: Sequence[str] | None) -> None:
        for key in self.cached if keys is None else keys:
            if hosted := self.cached.get(key):
                self.committer.enqueue(hosted)

    def ticked(self, receipt: Receipt) -> None:
        nodes = {*receipt.nodes, self.id}
        some_died = not nodes.issuperset(self.world.nodes)
        self.world = self.world._replace(nodes=nodes, nodes_at=receipt.at)
        stale = monotonic() - EVICT_SECONDS
        for key, hosted in list(self.cached.items()):
            if hosted.used_at < stale and hosted.idle:
                self.cached.pop(key).evict()
            elif some_died:
                hosted.review(responsible=False)
        for key in receipt.due:
            self._log(key).sweep()
        metrics.LOGS.set(len(self.cached))

    def data_replaced(self) -> None:
        for peer in self.peers:
            peer.ask_to_reconnect()
        for hosted in self.cached.values():
            hosted.evict()

    def status_changed(self) -> None:
        available = self.committer.available
        if available != self._told_available:
            self._told_available = available
            frame = encode(Status(available=available))
            for peer in self.peers:
                peer.send(frame)
        for hosted in list(self.cached.values()):
            with contained("tell a log of the store's status"):
                if available:
                    hosted.refresh()
                else:
                    hosted.give_up()
