"""All that is stored outside the logs."""

from collections.abc import Sequence

from crescent_server.ledger import keys
from crescent_server.ledger.archive import Archive
from crescent_server.ledger.calendar import Calendar
from crescent_server.ledger.deals import OWN_CODE_LENGTH, Challenges, Dailies, Pool, put_once
from crescent_server.ledger.index import Index
from crescent_server.ledger.leaderboards import Leaderboards
from crescent_server.ledger.players import Players
from crescent_server.ledger.reviews import Reviews
from crescent_server.ledger.revising import Revising
from crescent_server.ledger.secrets import new_code
from crescent_server.store.interface import Change, Store


class Ledger:
    def __init__(self, store: Store) -> None:
        self.players = Players(store)
        self.archive = Archive(store)
        self.reviews = Reviews(store)
        self.revising = Revising(store)
        self.leaderboards = Leaderboards(store)
        self.pool = Pool(store)
        self.dailies = Dailies(store)
        self.challenges = Challenges(store)
        self.calendar = Calendar(store)
        self.listed_rooms = Index(store, keys.LISTED_ROOMS)  # the newest first
        self.tournaments = Index(store, keys.TOURNAMENTS)
        self._store = store

    def seats(self, player: str) -> Index:
        """Every room where the player may have a seat, by when it was noted."""
        return Index(self._store, keys.seats(player))

    async def practice_room(self, player: str) -> str:
        """Always the same code."""
        return await put_once(self._store, keys.practice_room(player), new_code(OWN_CODE_LENGTH))

    async def note_seats(self, seats: Sequence[tuple[str, str]], now: int) -> None:
        """Players and their rooms. Call it before the seats are taken, so that none is ever unknown."""
        await self._store.write(Change(scores=[(keys.seats(player), room, now) for player, room in seats]))

    async def note_tournament(self, code: str, organiser: str, now: int) -> None:
        await self._store.write(Change(scores=[(keys.organised(organiser), code, -now), (keys.TOURNAMENTS, code, now)]))

    async def has_organised(self, player: str, count: int, since: int) -> bool:
        """Whether the player has created that many tournaments after that service time."""
        found = await self._store.members(keys.organised(player), 1, count - 1)
        return any(-score > since for _, score in found)
