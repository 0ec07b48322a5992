"""A tournament on a node: its log, its followers, and the rooms that it gives orders to."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic_core import to_json

from crescent_server.decision import Decision
from crescent_server.hosting.audience import Peer
from crescent_server.hosting.duties import AttendedLog, Chore
from crescent_server.ledger.scoring import PastRace
from crescent_server.ledger.secrets import new_id, new_seed
from crescent_server.pacing import Arguments, in_background
from crescent_server.race import events as room_events
from crescent_server.race.orders import obey
from crescent_server.race.table import Orders, Table
from crescent_server.store.interface import WHOLE_LOG
from crescent_server.tournament import compaction, events, play, views
from crescent_server.tournament.apply import apply
from crescent_server.tournament.state import Tournament, no_such_tournament
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import LogLine

if TYPE_CHECKING:
    from crescent_server.hosting.node import Node

# Standings go whole to every follower. Sending is spread out, so that moves are not held up.
BYTES_A_SECOND = 30_000_000
BYTES_AT_ONCE = 300_000
ROOMS_AT_ONCE = 25
T = TypeVar("T")


def _with_fields(encoded: bytes, **fields: bytes) -> bytes:
    """Adds to an encoded object. Encoding a large field's standings again for each reader would take too long."""
    return b"".join([encoded[:-1], *(b',"%s":%s' % (key.encode(), value) for key, value in fields.items()), b"}"])


def _public_frame(tournament: Tournament) -> tuple[bytes, dict[str, str]]:
    public = views.tournament_view(tournament, 0).model_dump_json(exclude={"room", "remaining_ms"})
    return public.encode(), views.rooms_by_player(tournament)


def _report_parts(tournament: Tournament, for_organiser: bool) -> tuple[bytes, bytes]:
    report = views.report_view(tournament, 0, for_organiser=for_organiser)
    public = report.tournament.model_dump_json(exclude={"remaining_ms"})
    return report.model_dump_json(exclude={"tournament"}).encode(), public.encode()


@dataclass(eq=False, slots=True)
class Follower:
    peer: Peer
    player: str
    revision: int = -1


class HostedTournament(AttendedLog[Tournament, events.Event]):
    codec, opening = events.EVENTS, events.Opened

    def __init__(self, node: "Node", code: str) -> None:
        super().__init__(f"tournament:{code}", node.committer)
        self.code = code
        self.followers: dict[Follower, None] = {}
        self._node = node
        self._revision = 0
        self._views: dict[Hashable, Any] = {}
        self._changed = asyncio.Event()

    def missing(self) -> Refusal:
        return no_such_tournament()

    @property
    def watched(self) -> bool:
        return bool(self.followers)

    def apply(self, event: events.Event, at: int) -> None:
        self.state = apply(self.state, event, at)
        if not isinstance(event, (events.CheckedIn, events.Delivered)):
            self._revision += 1
            self._views = {}

    def changed(self, *, ours: bool) -> None:
        self._changed.set()
        self._changed.clear()
        self.review(responsible=ours)
        self._start("announce", self._announce)

    def refresh(self) -> None:
        self._revision += 1
        self._start("announce", self._announce)

    def forget(self) -> None:
        super().forget()
        self._views = {}

    @property
    def _rooms_exist(self) -> bool:
        current = self.current.current
        return current is None or current.leg is None or self.current.delivered >= current.leg.revision

    async def ready_to_show(self, *, prepared: bool = False) -> None:
        """Nobody is told of a room before it exists. With `prepared`, also wait for a leg that was called."""
        while not self._rooms_exist or (prepared and self.current.called):
            await self._changed.wait()

    async def view(self, make: Callable[[Tournament, *Arguments], T], *arguments: *Arguments) -> T:
        """Made once for each state, and for a large tournament in the background."""
        key = make, *arguments
        if key not in self._views and len(self.current.entries) <= views.SMALL_FIELD:
            self._views[key] = make(self.current, *arguments)
        while key not in self._views:
            async with self.standing_still:
                if key not in (kept := self._views):
                    kept[key] = await in_background(make, self.current, *arguments)
        view: T = self._views[key]
        return view

    async def frame_for(self, follower: Follower, *, prepared: bool = False) -> bytes:
        while True:
            await self.ready_to_show(prepared=prepared)
            public, rooms = await self.view(_public_frame)
            if self._rooms_exist:
                follower.revision = self._revision
                return _with_fields(public, room=to_json(rooms.get(follower.player)), remaining_ms=self._remaining())

    async def report_frame(self, *, for_organiser: bool) -> bytes:
        report, public = await self.view(_report_parts, for_organiser)
        return _with_fields(report, tournament=_with_fields(public, remaining_ms=self._remaining()))

    def _remaining(self) -> bytes:
        return to_json(views.remaining_ms(self.current, self.committer.now()))

    async def _announce(self) -> None:
        await asyncio.sleep(0.01)  # direct replies go first
        while behind := [follower for follower in self.followers if follower.revision != self._revision]:
            sent, began = 0, monotonic()
            for follower in behind:
                if follower in self.followers and follower.revision != self._revision:
                    frame = await self.frame_for(follower)
                    if follower in self.followers:
                        follower.peer.send(frame)
                    sent += len(frame)
                if sent > BYTES_AT_ONCE:
                    await asyncio.sleep(sent / BYTES_A_SECOND)
                    sent = 0
            # Changes that come meanwhile are merged, so the more an update costs, the rarer it is.
            await asyncio.sleep(min(1, max(len(self.followers) / 200, 3 * (monotonic() - began))))

    def deadline(self, state: Tournament) -> int | None:
        timer = play.next_timer(state)
        return timer[0] if timer else None

    def advance(self, state: Tournament, now: int) -> Decision:
        return play.advance(state, now)

    def chores(self, state: Tournament) -> Iterator[Chore]:
        if state.delivered < state.revision:
            yield Chore("deliver", self._deliver)
        elif state.called:
            yield Chore("prepare", self._prepare, droppable=True)
        if compaction.is_due(self.size, self.opening_size):
            yield Chore("compact", partial(self.run, self._compact, WHOLE_LOG))

    def _compact(self, state: Tournament, _now: int) -> Decision:
        return compaction.compact(state) if compaction.is_due(self.size, self.opening_size) else Decision()

    async def _prepare(self) -> None:
        settings, dealer, organiser = self.current.settings, self._node.dealer, self.current.organisers[0].id
        draw = await self.view(play.wanted_draw)
        pairings = draw.pairings if draw else []
        if draw and draw.swiss:
            pairings = await dealer.pair(organiser, draw.swiss, draw.rounds_left)
        seed = await dealer.winnable(organiser, settings.rules) if settings.winnable else new_seed()
        leg = events.LegOpened(seed=seed, proven=settings.winnable, nonce=new_id()) if seed else None
        await self.run(lambda state, _: play.open_leg(state, draw, pairings, leg))

    async def _deliver(self) -> None:
        async with self.standing_still:
            revision, sealed = self.current.revision, self.current.open_round is not None
            deliveries, rooms_exist = await in_background(play.deliveries, self.current), self._rooms_exist
        for start in range(0, len(deliveries), ROOMS_AT_ONCE):
            some = deliveries[start : start + ROOMS_AT_ONCE]
            if not rooms_exist:
                await self._node.note_seats(
                    [(player, room) for room, table, _ in some if table for player in table.seats]
                )
            await asyncio.gather(*(self._give_orders(*delivery, sealed) for delivery in some))
        await self.run(lambda state, _: Decision([events.Delivered(revision=revision)] * (state.delivered < revision)))

    async def _give_orders(self, code: str, table: Table | None, orders: Orders, sealed: bool) -> None:
        room = self._node.room(code)
        if table and room.state is None:
            await room.create(room_events.Opened(table=table))
        await room.ask(lambda state, _: obey(state, orders, sealed) if state else Decision(), "")

    async def report(self, room: str, race: PastRace, flagged: list[str]) -> None:
        await self.run(partial(self._report, room, race, flagged), room)

    @staticmethod
    def _report(room: str, race: PastRace, flagged: list[str], state: Tournament, _: int) -> Decision:
        decision = play.report(state, room, race.result.standings)
        if decision.events and flagged:
            line = LogLine(
                round=len(state.rounds),
                when=race.finished,
                by="",
                act="flagged",
                detail=", ".join(flagged),
                reason="",
            )
            decision.events = [*decision.events, events.Logged(line=line)]
        return decision
