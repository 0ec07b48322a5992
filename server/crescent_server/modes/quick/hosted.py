"""A node's part in the queue of Race now."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from typing import Literal

from crescent_server.engine.containment import contained
from crescent_server.hosting.facilities import Facilities
from crescent_server.modes.quick.queue import Match, Queue, Ticket, Wish
from crescent_server.randomness import OWN_CODE_LENGTH, new_code

TURN_SECONDS = 0.25
PONG_SECONDS = 2.5  # less than the queue gives, so that a node drops its own silent players before another does

Outcome = Match | Literal["alone", "out"]


@dataclass(eq=False)
class Waiter:
    wish: Wish
    is_alive: Callable[[], Awaitable[None]]  # returns once its connection has shown that
    is_free: Callable[[], Awaitable[bool]]  # its player may still be put in a race
    blocked: Callable[[], Collection[str]]
    outcome: "asyncio.Future[Outcome]" = field(default_factory=asyncio.Future)
    pinged_for: str | None = None

    def leave(self) -> None:
        """After an answer to a call, only the queue can say whether it is too late."""
        self.wish.leaves = True
        if self.wish.answered is None:
            self.end("out")

    def end(self, outcome: Outcome) -> None:
        if not self.outcome.done():
            self.outcome.set_result(outcome)


class Matchmaker:
    def __init__(self, node: str, facilities: Facilities) -> None:
        self._node, self._facilities = node, facilities
        self._waiters: dict[str, Waiter] = {}  # by player
        self._seated: set[str] = set()  # tickets that have had their race, until the queue has dropped them
        self._pings: set[asyncio.Task[None]] = set()
        self._has_work = asyncio.Event()

    async def wait(self, waiter: Waiter) -> Outcome:
        """To leave at once, cancel the caller."""
        player = waiter.wish.ticket.player.id
        if older := self._waiters.get(player):
            older.end("out")
        self._waiters[player] = waiter
        self._has_work.set()
        try:
            return await waiter.outcome
        finally:
            if self._waiters.get(player) is waiter:
                del self._waiters[player]

    def note_seated(self, ticket: Ticket) -> None:
        self._seated.add(ticket.id)
        self._has_work.set()

    async def run(self) -> None:
        while True:
            await self._has_work.wait()
            with contained("match players"):
                await self._take_turn()
            await asyncio.sleep(TURN_SECONDS)

    async def _take_turn(self) -> None:
        world, seated = self._facilities.world, set(self._seated)
        waiters = [waiter for waiter in self._waiters.values() if not waiter.outcome.done()]
        now = self._facilities.committer.now()
        for waiter in waiters:
            if waiter.wish.avoids:
                waiter.wish.avoids = waiter.wish.avoids.intersection(waiter.blocked())  # a block may be lifted

        def edit(queue: Queue) -> None:
            queue.drop_stale(lambda ticket: world.is_dead(ticket.node, ticket.since), now)
            queue.follow(self._node, [waiter.wish for waiter in waiters], seated, now)
            queue.match(now, lambda: new_code(OWN_CODE_LENGTH))

        queue = await self._facilities.ledger.queue.change(edit)
        self._seated -= seated
        called = queue.called_to()
        for waiter in waiters:
            self._tell(waiter, queue.tickets.get(waiter.wish.ticket.player.id), called, now)
        if not (waiters or self._waiters or self._seated):
            self._has_work.clear()

    def _tell(self, waiter: Waiter, ticket: Ticket | None, called: dict[str, list[Ticket]], now: int) -> None:
        wish = waiter.wish
        if ticket is None:
            is_alone = wish.alone_at is not None and now >= wish.alone_at and not wish.leaves
            waiter.end("alone" if is_alone else "out")
        elif ticket.id != wish.ticket.id:
            waiter.end("out")
        elif ticket.match:
            waiter.end(ticket.match)
        elif ticket.call and ticket.call.room != waiter.pinged_for:
            waiter.pinged_for = ticket.call.room
            ping = asyncio.create_task(self._ping(waiter, ticket.call.room, called[ticket.call.room]))
            self._pings.add(ping)
            ping.add_done_callback(self._pings.discard)

    @staticmethod
    async def _ping(waiter: Waiter, room: str, called: list[Ticket]) -> None:
        try:
            async with asyncio.timeout(PONG_SECONDS):
                await waiter.is_alive()
            can_race = await waiter.is_free()
        except TimeoutError:
            can_race = False
        if can_race:
            waiter.wish.avoids |= {ticket.player.id for ticket in called}.intersection(waiter.blocked())
            waiter.wish.answered = room
        else:
            waiter.leave()
