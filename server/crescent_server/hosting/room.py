"""A room on a node: its log, its audience and its chores."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from crescent_server import metrics
from crescent_server.decision import Decision
from crescent_server.hosting.audience import Audience, Viewer
from crescent_server.hosting.cache import Command
from crescent_server.hosting.duties import AttendedLog, Chore
from crescent_server.ledger.scoring import PastRace
from crescent_server.race import events, running, seating, timers
from crescent_server.race.apply import apply
from crescent_server.race.orders import all_checked_in
from crescent_server.race.ranking import result_of, too_fast
from crescent_server.race.state import Race, Room, no_such_room
from crescent_server.race.table import Seat, Table
from crescent_server.store.interface import Change
from crescent_server.tournament import play
from crescent_shared.language import Refusal

if TYPE_CHECKING:
    from crescent_server.hosting.node import Node


class HostedRoom(AttendedLog[Room, events.Event]):
    codec, opening = events.EVENTS, events.Opened

    def __init__(self, node: "Node", code: str) -> None:
        super().__init__(f"room:{code}", node.committer)
        self.code = code
        self.audience = Audience(code, lambda: self.state, node.committer.now, node.progress_seconds)
        self._node = node
        self._only_moves = True

    def missing(self) -> Refusal:
        return no_such_room()

    @property
    def watched(self) -> bool:
        return bool(self.audience.viewers)

    def apply(self, event: events.Event, at: int) -> None:
        self.state = room = apply(self.state, event, at)
        if isinstance(event, events.Moved):
            self.audience.moved(event.player)
            if room.race and room.race.runs[event.player].state == "playing":
                return
        self._only_moves = False
        if not isinstance(event, (events.Said, events.Planned, events.CheckedIn, events.Closed)):
            self.audience.revision += 1

    def changed(self, *, ours: bool) -> None:
        if self._only_moves and self.state is not None:
            return
        self._only_moves = True
        self.audience.announce_soon()
        self.review(responsible=ours)
        if self.state and not ours:
            self._reclaim_seats(self.state)

    async def offer(self) -> None:
        """Put it in the list of open rooms, if it belongs there. Call it after a seat is taken, not before."""
        if self.state and self.state.table.is_on_offer:
            await self._node.store.write(Change(scores=[("listed", self.code, -self.committer.now())]))

    def _reclaim_seats(self, room: Room) -> None:
        """Other nodes marked this node's players as gone while it was frozen or cut off."""
        for viewer in self.audience.viewers:
            seat = room.table.seats.get(viewer.player)
            if seat and viewer.seated and not seat.present:
                self.submit(Command(partial(self._reclaim, viewer), viewer.player, self._reclaimed))

    def _reclaim(self, viewer: Viewer, _room: Room | None, _now: int) -> Decision:
        self.current.seat_of(viewer.player, viewer.connection)
        if viewer not in self.audience.viewers:
            return Decision()
        return seating.come_back(self.current, viewer.player, viewer.connection)

    def _reclaimed(self, _outcome: object) -> None:
        self._start("offer", self.offer)

    def refresh(self) -> None:
        self.audience.revision += 1
        self.audience.announce_soon()

    def deadline(self, state: Room) -> int | None:
        timer = timers.next_timer(state, self._node.world)
        return timer[0] if timer else None

    def park_at(self, state: Room) -> int:
        # Its players' nodes may all die, and then nobody would notice that it is abandoned.
        recheck = self.committer.now() + self._node.world.expiry_ms
        deadline = self.deadline(state)
        return recheck if deadline is None else min(deadline, recheck)

    def advance(self, state: Room, now: int) -> Decision:
        return timers.advance(state, now, self._node.world)

    def chores(self, state: Room) -> Iterator[Chore]:
        table, race = state.table, state.race
        if race and race.closed and state.phase in ("countdown", "running"):
            yield Chore("settle", partial(self._settle, state, race))
        if table.deal.seed is None and not table.deal.not_found and table.is_attended:
            yield Chore(f"find {table.deal.race}", partial(self._find_deal, table), droppable=True)
        if table.orders and not table.checked_in and all_checked_in(state):
            yield Chore("check in", partial(self._check_in, table.orders.tournament))
        for seat in table.seats.values() if race and not race.closed else ():
            if race and seat.level and seat.id in race.runs and race.runs[seat.id].plan is None:
                yield Chore(f"plan {seat.id}", partial(self._plan_bot, table, race, seat), droppable=True)

    async def _settle(self, room: Room, race: Race) -> None:
        table, node, orders = room.table, self._node, room.table.orders
        past = PastRace(
            result=result_of(table, race),
            kind=table.kind,
            finished=node.wall().isoformat(timespec="seconds"),
            tournament=(orders.tournament, orders.round) if orders else None,
            day=table.day,
            ghost_race=table.ghost.race if table.ghost else None,
        )
        metrics.RACES.inc(await node.archive.settle(past, list(race.runs.values()), self.committer.now()))
        if orders:
            flagged = [run.name for run in race.runs.values() if too_fast(run)]
            await node.tournament(orders.tournament).report(self.code, past, flagged)
        sealed = await node.is_sealed(past)
        await self.run(lambda room, _: running.settle(room, race.id, sealed))
        # The round's last room may have closed meanwhile, and its orders have passed this room by.
        if sealed and orders and not await node.is_sealed(past):
            await self.run(lambda _room, _now: Decision([events.Unsealed()]))

    async def _find_deal(self, table: Table) -> None:
        race, settings = table.deal.race, table.settings
        seed = await self._node.dealer.winnable(table.host or self.code, settings.rules, settings.seed)
        await self.run(lambda room, _: running.found_deal(room, race, seed))

    async def _check_in(self, tournament: str) -> None:
        await self._node.tournament(tournament).run(lambda state, _: play.check_in(state, self.code), self.code)
        await self.run(lambda room, _: Decision([events.CheckedIn()] * (not room.table.checked_in)))

    async def _plan_bot(self, table: Table, race: Race, seat: Seat) -> None:
        assert seat.level is not None
        plan = await self._node.dealer.plan_bot(table.host or self.code, race.seed, race.settings.rules, seat.level)
        await self.run(lambda room, _: running.plan_bot(room, race.id, seat.id, plan))
