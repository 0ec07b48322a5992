"""One server process: its logs, and what keeps them going."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from math import sqrt
from typing import cast

from crescent_server.engine.calendar import Appointment
from crescent_server.engine.committer import TICK_SECONDS, Clock, Committer
from crescent_server.engine.containment import contained
from crescent_server.engine.encoding import encode
from crescent_server.engine.logs import Logs
from crescent_server.home.hosted import Overviews
from crescent_server.hosting.bulletin import Bulletin
from crescent_server.hosting.census import Census
from crescent_server.hosting.facilities import Facilities
from crescent_server.hosting.gauges import keep_gauges
from crescent_server.hosting.ledger import Headcount, Ledger
from crescent_server.messages import ROOM, TOURNAMENT, Address
from crescent_server.modes.quick.hosted import Matchmaker
from crescent_server.outbound.hosted.courier import Courier, Sender
from crescent_server.players.hosted import Aftercare
from crescent_server.pushes.hosted.caller import Caller
from crescent_server.pushes.hosted.lookers import Lookers
from crescent_server.pushes.hosted.reader import OccasionReader
from crescent_server.pushes.hosted.sender import PUSH, PushSender
from crescent_server.race.timers import World
from crescent_server.randomness import new_id
from crescent_server.results.hosted import Checker
from crescent_server.rooms.hosted.audience import QUICKEST_PROGRESS_SECONDS
from crescent_server.rooms.hosted.room import HostedRoom
from crescent_server.rooms.hosted.viewer import Peer
from crescent_server.runtime import metrics
from crescent_server.runtime.config import Config
from crescent_server.runtime.pacing import in_slices
from crescent_server.store import keys
from crescent_server.store.interface import Receipt, Store, StoreUnavailable
from crescent_server.tournaments.hosted.tournament import HostedTournament
from crescent_server.webhooks.hosted import WebhookSender
from crescent_server.webhooks.ledger import WEBHOOK
from crescent_server.workers.dealer import Dealer
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import Status


class Node:
    def __init__(self, store: Store, config: Config, clock: Clock | None = None) -> None:
        clock = clock or Clock()
        self.id, self.config = new_id(), config
        self.ledger = Ledger(store)
        self.dealer = Dealer(self.ledger.pool, self.ledger.dailies, config)
        self.committer = Committer(store, self.id, config.gather_ms, self, clock)
        self.peers: set[Peer] = set()
        self.logs = Logs(
            {
                ROOM: lambda code: HostedRoom(code, self.facilities),
                TOURNAMENT: lambda code: HostedTournament(code, self.facilities),
            },
            clock,
        )
        world = World({self.id}, 0, config.room_expiry * 1000)
        self.facilities: Facilities = Facilities(
            self.committer, self.ledger, self.dealer, self.logs.send, world, self._progress_seconds, config.trust_runs
        )
        self.matchmaker = Matchmaker(self.id, self.facilities)
        self.census = Census(self.id, self.facilities, self._headcount)
        self.overviews = Overviews(self.census)
        self.bulletin = Bulletin(self.facilities, self.logs)
        self.aftercare = Aftercare(self.facilities, self.bulletin, self.room, self.tournament)
        self.lookers = Lookers(self.id, self.facilities)
        occasions = OccasionReader(self.facilities, self.room, self.tournament)
        senders: dict[str, Sender] = {
            PUSH: PushSender(self.facilities, self.lookers, occasions, config),
            WEBHOOK: WebhookSender(self.ledger, self.tournament, config),
        }
        self.courier = Courier(
            self.ledger.posts, self.committer, config.outbound_hosts, senders, self.facilities.post_is_due
        )
        self._caller = Caller(self.facilities, self.lookers, occasions)
        self._store = store
        self._told_available = True

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.committer.run())
                tasks.create_task(self.committer.keep_time())
                tasks.create_task(self._store.follow(self.id, self._heard_of))
                tasks.create_task(self._watch_calendar())
                tasks.create_task(self.matchmaker.run())
                tasks.create_task(self.census.keep_sharing())
                tasks.create_task(self.dealer.keep_pools_full())
                tasks.create_task(self.overviews.run())
                tasks.create_task(self.bulletin.run())
                tasks.create_task(self.aftercare.run())
                tasks.create_task(Checker(self.facilities).run())
                tasks.create_task(self.lookers.run())
                tasks.create_task(self._caller.run())
                tasks.create_task(self.courier.run())
                if self.config.metrics_port is not None:
                    tasks.create_task(keep_gauges(self.ledger, self.logs, self.peers))
        finally:
            for hosted in self.logs:
                hosted.evict()
            await self.dealer.close()
            with suppress(StoreUnavailable, TimeoutError):
                await asyncio.wait_for(self._store.release(self.id), 1)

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

    def room(self, code: str) -> HostedRoom:
        return cast(HostedRoom, self.logs.at(Address(ROOM, code)))

    def tournament(self, code: str) -> HostedTournament:
        return cast(HostedTournament, self.logs.at(Address(TOURNAMENT, code)))

    def _headcount(self) -> Headcount:
        """A player with two windows here is one."""
        racing = sum(hosted.racers_here for hosted in self.logs if isinstance(hosted, HostedRoom))
        return Headcount(len({peer.player or peer for peer in self.peers}), racing)

    def _progress_seconds(self) -> float:
        """Progress costs more than the moves themselves, so a busy node sends it less often."""
        return max(QUICKEST_PROGRESS_SECONDS, sqrt(len(self.peers)) / 20)

    def _heard_of(self, changed: Sequence[str] | None) -> None:
        for hosted in self.logs if changed is None else (self.logs.if_cached(keys.address_of(key)) for key in changed):
            if hosted:
                self.committer.enqueue(hosted)

    async def _watch_calendar(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            with contained("read the calendar"):
                due = await self.ledger.calendar.due(self.committer.moment().calendar)
                kept = await asyncio.gather(*map(self._keep, due))
                await self.ledger.calendar.remove([one for one, is_kept in zip(due, kept, strict=True) if is_kept])

    async def _keep(self, appointment: Appointment) -> bool:
        """Wakes its log. True once the log has acted on the deadline."""
        hosted = self.logs.at(appointment.log)
        try:
            await hosted.run_if_exists(hosted.advance())
        except Refusal:
            return False
        return hosted.appointment != appointment

    def ticked(self, receipt: Receipt) -> None:
        nodes, world = {*receipt.nodes, self.id}, self.facilities.world
        self.facilities.world = world._replace(nodes=nodes, nodes_at=receipt.at)
        in_slices(self.logs.evicting_idle())
        if not nodes.issuperset(world.nodes):
            for hosted in self.logs:
                hosted.review(responsible=False)
        for key in receipt.due:
            self.logs.at(keys.address_of(key)).sweep()
        metrics.LOGS.set(len(self.logs))

    def data_replaced(self) -> None:
        for peer in self.peers:
            peer.ask_to_reconnect()
        for hosted in self.logs:
            hosted.evict()

    def status_changed(self) -> None:
        available = self.committer.available
        if available != self._told_available:
            self._told_available = available
            frame = encode(Status(available=available))
            for peer in self.peers:
                peer.send(frame)
        for hosted in self.logs:
            with contained("tell a log of the store's status"):
                if available:
                    hosted.refresh()
                    hosted.review(responsible=False)  # the calendar has moved on meanwhile
                else:
                    hosted.give_up()
