"""Ranked runs that can be raced as ghosts, by way to play and by their players' ratings."""

from collections.abc import AsyncGenerator
from typing import NamedTuple

from crescent_server.race.results import Standing
from crescent_server.results.ledger.scoring import PastRace
from crescent_server.rooms.ledger.known_deals import KnownDeals
from crescent_server.store import keys
from crescent_server.store.interface import Change, Store
from crescent_shared.game.modes import ModeName

POINTS_A_BAND = 100
NEAR_BANDS = (0, 1, -1, 2, -2, 3, -3)
NEWEST_A_BAND = 200  # so that a search costs the same however long the history
LEAST_HOME = 10  # a run that was given up at once is no rival
LAST_PLACE = 32  # or one large race would fill every band with one deal


class Candidate(NamedTuple):
    race: str
    player: str
    seed: str


def note_run(change: Change, race: PastRace, own: Standing) -> None:
    """Part of the write that counts the race."""
    change.put[keys.dealt(own.id, race.result.seed)] = "1"
    if race.mode and own.id in race.ratings and own.home >= LEAST_HOME and own.place <= LAST_PLACE:
        band = race.ratings[own.id][1] // POINTS_A_BAND
        candidate = " ".join(Candidate(race.result.race, own.id, race.result.seed))
        change.scores.append((keys.ghosts(race.mode, band), candidate, -race.order))


class Ghosts:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def new_to(self, player: str, mode: ModeName, rating: int) -> AsyncGenerator[Candidate, None]:
        """The nearest in rating first, and then the newest. Any of them may since have been struck or erased.

        A deal that is out as a challenge is kept for those who are challenged.
        """
        known = KnownDeals(self._store)
        for offset in NEAR_BANDS:
            members = await self._store.members(keys.ghosts(mode, rating // POINTS_A_BAND + offset), NEWEST_A_BAND)
            candidates = [Candidate(*member.split()) for member, _ in members]
            if not candidates:
                continue
            dealt = await self._store.get(*(keys.dealt(player, each.seed) for each in candidates))
            challenged = await self._store.get(*(keys.challenged_deal(each.seed) for each in candidates))
            for candidate, was_dealt, is_challenged in zip(candidates, dealt, challenged, strict=True):
                if not (was_dealt or is_challenged or await known.was_shown(player, candidate.seed)):
                    yield candidate
