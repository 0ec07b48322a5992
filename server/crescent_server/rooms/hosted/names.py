"""The names of a room's people, which its log does not hold."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from crescent_server.engine.committer import RETRY_SECONDS
from crescent_server.hosting.facilities import Facilities
from crescent_server.race import events as e
from crescent_server.race.results import player_behind
from crescent_server.store.interface import StoreUnavailable
from crescent_shared.language import Refusal


class RoomNames:
    def __init__(self, facilities: Facilities) -> None:
        self.known: dict[str, str] = {}
        self._facilities = facilities
        self._tournament: tuple[str, int] | None = None
        self._reading = asyncio.Lock()  # or an older reading could arrive after a newer

    def strangers_in(self, events: Sequence[e.Event]) -> set[str]:
        return {
            player
            for event in events
            if type(event) is not e.Moved
            for player in e.newcomers(event)
            if player not in self.known
        }

    def note_opening(self, event: e.Opened) -> None:
        self._tournament = event.record.origin.provenance().tournament

    async def learn(self, events: Sequence[e.Event]) -> None:
        """It waits out an outage, as the moves behind it do."""
        for event in events:
            if isinstance(event, e.Opened):
                self.note_opening(event)
        while strangers := self.strangers_in(events):
            try:
                async with self._reading:
                    self.known |= await self._facilities.names(strangers, self._tournament)
            except (StoreUnavailable, Refusal):
                await asyncio.sleep(RETRY_SECONDS)

    async def read_again(self, has_changed: Callable[[str], bool]) -> bool:
        """True if a name is now another."""
        async with self._reading:
            stale = [racer for racer in self.known if has_changed(player_behind(racer))]
            fresh = await self._facilities.names(stale, self._tournament) if stale else {}
            renamed = {racer: name for racer, name in fresh.items() if self.known.get(racer, name) != name}
            self.known |= renamed
            return bool(renamed)

    def keep_only(self, people: Iterable[str]) -> None:
        for racer in self.known.keys() - people:
            del self.known[racer]
