"""Keeps the overviews that connections follow up to date.

What a room or a tournament contributes is redrawn from this node's copy of it, within half a second. The rest has no
log to listen to, so overviews are read again in turn, at a rate that no crowd can raise.
"""

import asyncio
from contextlib import suppress
from typing import Protocol

from crescent_server.engine.containment import contained
from crescent_server.hosting.census import Census, Figures
from crescent_server.runtime.pacing import Pace
from crescent_shared.language import Refusal

TURN_SECONDS = 0.5
READS_A_TURN = 10
TURNS_BETWEEN_READS = 4  # of one overview, unless its own player has done something
FOLLOWERS_A_TURN = 200  # in a larger crowd, the figures of who is about are sent less often


class Followed(Protocol):
    is_stale: bool

    async def read_again(self) -> None: ...

    def tell_changes(self, figures: Figures | None) -> None: ...


class Overviews:
    def __init__(self, census: Census) -> None:
        self._census, self._turn = census, 0
        self._read_in: dict[Followed, int] = {}  # the turn, the earliest first

    def follow(self, followed: Followed) -> None:
        self._read_in[followed] = self._turn

    def unfollow(self, followed: Followed) -> None:
        self._read_in.pop(followed, None)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(TURN_SECONDS)
            with contained("update overviews"):
                await self.take_turn()

    async def take_turn(self) -> None:
        if not self._read_in:
            return
        self._turn += 1
        await asyncio.gather(*map(self._read_again, self._due()))
        figures, pace, every = await self._census.figures(), Pace(), 1 + len(self._read_in) // FOLLOWERS_A_TURN * 10
        for number, followed in enumerate(list(self._read_in)):
            if followed in self._read_in:
                followed.tell_changes(figures if (number + self._turn) % every == 0 else None)
                await pace.give_way()

    def _due(self) -> list[Followed]:
        """Half of a turn's reads are kept for those that have waited longest."""
        stale = [followed for followed in self._read_in if followed.is_stale][: READS_A_TURN // 2]
        oldest = [
            one for one, turn in self._read_in.items() if self._turn - turn >= TURNS_BETWEEN_READS or one.is_stale
        ]
        return list(dict.fromkeys([*stale, *oldest[:READS_A_TURN]]))[:READS_A_TURN]

    async def _read_again(self, followed: Followed) -> None:
        if self._read_in.pop(followed, None) is None:
            return  # it has gone since it was chosen
        self.follow(followed)
        followed.is_stale = False
        with contained("read an overview"), suppress(Refusal):
            await followed.read_again()
