"""Telling a tournament's followers what has changed.

Standings go whole to a client that cannot apply changes, so sending is spread out, and moves are not held up.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from crescent_server.engine.encoding import joined
from crescent_server.rooms.hosted.viewer import Peer
from crescent_server.runtime.pacing import Pace
from crescent_server.tournaments.hosted.listing import Listing

BYTES_A_SECOND = 30_000_000
BYTES_AT_ONCE = 300_000
FOLLOWERS_A_SECOND = 200  # sets the rest between updates


class Update(NamedTuple):
    """One player's `tournament` frame, in two parts."""

    rest: bytes
    listing: Listing
    changes: int  # how many of the tournament's it shows


# Gives a player's frame, in a language, that shows at least so many changes.
UpdateFor = Callable[[str, str, int], Awaitable[Update]]


@dataclass(eq=False, slots=True)
class Follower:
    peer: Peer
    player: str
    language: str
    # What it was last told:
    listing: Listing
    changes: int = -1  # how many of the tournament's


class Followers:
    def __init__(self) -> None:
        self.members: dict[Follower, None] = {}
        self.changes = 0

    def tournament_changed(self) -> None:
        self.changes += 1

    def admit(self, follower: Follower) -> None:
        """It has just been given the present state."""
        follower.changes = self.changes
        self.members[follower] = None

    def _is_behind(self, follower: Follower) -> bool:
        return follower in self.members and follower.changes != self.changes

    async def announce(self, update_for: UpdateFor) -> None:
        await asyncio.sleep(0.01)  # direct replies go first
        while behind := list(filter(self._is_behind, self.members)):
            began = monotonic()
            await self._tell(behind, update_for)
            # Changes that come meanwhile are merged, so the more an update costs, the rarer it is.
            await asyncio.sleep(min(1, max(len(self.members) / FOLLOWERS_A_SECOND, 3 * (monotonic() - began))))

    async def _tell(self, followers: list[Follower], update_for: UpdateFor) -> None:
        sent, pace, at_least = 0, Pace(), self.changes
        for follower in filter(self._is_behind, followers):
            rest, listing, follower.changes = await update_for(follower.player, follower.language, at_least)
            base, follower.listing = follower.listing, listing
            frame = joined(rest, await listing.since(base) if follower.peer.applies_changes else listing.whole)
            if follower in self.members:
                follower.peer.send(frame)
            sent += len(frame)
            if sent > BYTES_AT_ONCE:
                await asyncio.sleep(sent / BYTES_A_SECOND)
                sent = 0
            await pace.give_way()
