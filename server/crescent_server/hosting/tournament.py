"""A tournament on a node: its log, its followers, and the rooms that it gives orders to."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from pydantic_core import to_json

from crescent_server.decision import Decision
from crescent_server.hosting.audience import Peer
from crescent_server.hosting.duties import AttendedLog, Chore
from crescent_server.ledger.scoring import PastRace
from crescent_server.ledger.secrets import new_id, new_seed
from crescent_server.race import events as room_events
from crescent_server.race.orders import obey
from crescent_server.race.table import Orders, Table
from crescent_server.tournament import events, play, views
from crescent_server.tournament.apply import apply
from crescent_server.tournament.state import Tournament, no_such_tournament
from crescent_shared.language import Refusal
from crescent_shared.protocol.replies import LogLine

if TYPE_CHECKING:
    from crescent_server.hosting.node import Node

# Standings go whole to every follower. Sending is spread out, so that moves are not held up.
BYTES_A_SECOND = 30_000_000
BYTES_AT_ONCE = 300_000


@dataclass(eq=False, slots=True)
class Follower:
    peer: Peer
    player: str
    revision: int = -1


class HostedTournament(AttendedLog[Tournament, events.Event]):
    codec = events.EVENTS

    def __init__(self, node: "Node", code: str) -> None:
        super().__init__(f"tournament:{code}", node.committer)
        self.code = code
        self.followers: dict[Follower, None] = {}
        self._node = node
        self._revision = 0
        self._frame: tuple[int, bytes, dict[str, str]] | None = None
        self._changed = asyncio.Event()

    def missing(self) -> Refusal:
        return no_such_tournament()

    @property
    def watched(self) -> bool:
        return bool(self.followers)

    def apply(self, event: events.Event, at: int) -> None:
        self.state = apply(self.state, event, at)
        self._revision += not isinstance(event, (events.CheckedIn, events.Delivered))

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
        self._frame = None

    @property
    def _rooms_exist(self) -> bool:
        current = self.current.current
        return current is None or current.leg is None or self.current.delivered >= current.leg.revision

    async def ready_to_show(self, *, prepared: bool = False) -> None:
        """Nobody is told of a room before it exists. With `prepared`, also wait for a leg that was called."""
        while not self._rooms_exist or (prepared and self.current.called):
            await self._changed.wait()

    def frame_for(self, follower: Follower) -> bytes:
        state, now = self.current, self.committer.now()
        if self._frame is None or self._frame[0] != self._revision:
            public = views.tournament_view(state, now).model_dump_json(exclude={"room", "remaining_ms"})
            self._frame = self._revision, public.encode()[:-1], views.rooms_by_player(state)
        follower.revision, start, rooms = self._frame
        own = {"room": rooms.get(follower.player), "remaining_ms": views.remaining_ms(state, now)}
        return start + b"," + to_json(own)[1:]

    async def _announce(self) -> None:
        await asyncio.sleep(0.01)  # direct replies go first
        while behind := [follower for follower in self.followers if follower.revision != self._revision]:
            sent = 0
            for follower in behind:
                await self.ready_to_show()
                if follower in self.followers and follower.revision != self._revision:
                    frame = self.frame_for(follower)
                    follower.peer.send(frame)
                    sent += len(frame)
                if sent > BYTES_AT_ONCE:
                    await asyncio.sleep(sent / BYTES_A_SECOND)
                    sent = 0
            await asyncio.sleep(min(1, len(self.followers) / 200))

    def deadline(self, state: Tournament) -> int | None:
        timer = play.next_timer(state)
        return timer[0] if timer else None

    def advance(self, state: Tournament, now: int) -> Decision:
        return play.advance(state, now)

    def chores(self, state: Tournament) -> Iterator[tuple[str, Chore]]:
        if state.delivered < state.revision:
            yield "deliver", self._deliver
        elif state.called:
            yield "prepare", self._prepare

    async def _prepare(self) -> None:
        settings, dealer = self.current.settings, self._node.dealer
        draw = play.wanted_draw(self.current)
        pairings = (
            [] if draw is None else await dealer.pair(draw.swiss, draw.rounds_left) if draw.swiss else draw.pairings
        )
        seed = (
            await dealer.winnable(settings.rules, None, lambda: self.current.called)
            if settings.winnable
            else new_seed()
        )
        leg = events.LegOpened(seed=seed, proven=settings.winnable, nonce=new_id()) if seed else None
        await self.run(lambda state, _: play.open_leg(state, draw, pairings, leg))

    async def _deliver(self) -> None:
        state = self.current
        revision, current = state.revision, state.current
        sealed = state.open_round is not None
        deliveries = [
            (
                game.room,
                play.table_for(state, pairing, game) if game.is_open else None,
                play.orders_for(state, pairing, game),
            )
            for pairing, game in (current.games() if current else ())
            if game.outcomes is None or not sealed
        ]
        if not self._rooms_exist:
            await self._node.note_seats(
                [(player, room) for room, table, _ in deliveries if table for player in table.seats]
            )
        await asyncio.gather(*(self._give_orders(*delivery, sealed) for delivery in deliveries))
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
