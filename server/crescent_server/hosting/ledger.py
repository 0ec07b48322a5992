"""All that is stored outside the logs."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from crescent_server.engine.calendar import Calendar
from crescent_server.messages import ROOM
from crescent_server.modes.challenge.ledger import Challenges
from crescent_server.modes.daily.ledger import Dailies
from crescent_server.modes.puzzles.ledger import PuzzleProgress
from crescent_server.modes.quick.ledger import Ghosts
from crescent_server.modes.quick.queue import Queue
from crescent_server.outbound.ledger import Posts
from crescent_server.players.ledger.addresses import Addresses
from crescent_server.players.ledger.bulletins import ACTS_KEPT, Act, Notice
from crescent_server.players.ledger.chores import Chores
from crescent_server.players.ledger.invitations import Invitations
from crescent_server.players.ledger.players import Players
from crescent_server.players.ledger.reports import Reports
from crescent_server.pushes.ledger.looks import Looks
from crescent_server.pushes.ledger.occasions import Occasions
from crescent_server.pushes.ledger.signing_key import SigningKey
from crescent_server.randomness import OWN_CODE_LENGTH, new_code, new_seed
from crescent_server.results.ledger.amendments import Revising
from crescent_server.results.ledger.archive import Archive
from crescent_server.results.ledger.careers import Careers
from crescent_server.results.ledger.leaderboards import Leaderboards
from crescent_server.results.ledger.recount import Recount
from crescent_server.results.ledger.refunds import Refunds
from crescent_server.rooms.ledger.known_deals import KnownDeals
from crescent_server.rooms.ledger.pool import Pool
from crescent_server.rooms.ledger.veil import Veil
from crescent_server.store import keys
from crescent_server.store.documents import Feed, SharedDoc, put_once
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store
from crescent_server.study.ledger import Reviews
from crescent_server.webhooks.ledger import Webhooks


class Headcount(NamedTuple):
    online: int
    racing: int


class Headcounts(BaseModel):
    by_node: dict[str, Headcount] = {}


class Ledger:
    def __init__(self, store: Store) -> None:
        self.players = Players(store)
        self.archive = Archive(store)
        self.reviews = Reviews(store)
        self.recount = Recount(store)
        self.refunds = Refunds(store)
        self.checks = Index(store, keys.CHECKS)
        self.revising = Revising(store, self.recount)
        self.leaderboards = Leaderboards(store)
        self.pool = Pool(store)
        self.dailies = Dailies(store)
        self.challenges = Challenges(store)
        self.puzzles = PuzzleProgress(store)
        self.ghosts = Ghosts(store)
        self.known_deals = KnownDeals(store)
        self.careers = Careers(store)
        self.queue = SharedDoc(store, keys.QUEUE, Queue)
        self.headcounts = SharedDoc(store, keys.HEADCOUNTS, Headcounts)
        self.calendar = Calendar(store)
        self.listed_rooms = Index(store, keys.LISTED_ROOMS)  # the newest first
        self.tournaments = Index(store, keys.TOURNAMENTS)
        self.invitations = Invitations(store)
        self.reports = Reports(store)
        self.flags = Index(store, keys.FLAGS)  # a race and a player each
        self.notice = SharedDoc(store, keys.NOTICE, Notice)
        self.acts = Feed(store, keys.ACTS, Act, ACTS_KEPT)
        self.chores = Chores(store)
        self.addresses = Addresses(store)
        self.posts = Posts(store)
        self.webhooks = Webhooks(store, self.posts)
        self.occasions = Occasions(store)
        self.looks = Looks(store)
        self.push_key = SigningKey(store)
        self._store = store

    async def room_codes(self) -> list[str]:
        """Of every room there is, so it is for the operator's tool alone."""
        return [log.code for log in map(keys.address_of, await self._store.logs()) if log.kind == ROOM]

    def seats(self, player: str) -> Index:
        """Every room where the player may have a seat, by when it was noted."""
        return Index(self._store, keys.seats(player))

    async def practice_room(self, player: str) -> str:
        """Always the same code."""
        return await put_once(self._store, keys.practice_room(player), new_code(OWN_CODE_LENGTH))

    async def veil(self) -> Veil:
        """Read each time, since a restore may change it."""
        return Veil(await put_once(self._store, keys.VEIL, new_seed()))

    async def note_seats(self, seats: Sequence[tuple[str, str]], now: int) -> None:
        """Players and their rooms. Call it before the seats are taken, so that none is ever unknown."""
        await self._store.write(Change(scores=[(keys.seats(player), room, now) for player, room in seats]))

    async def note_tournament(self, code: str, organiser: str, now: int) -> None:
        await self._store.write(Change(scores=[(keys.organised(organiser), code, -now), (keys.TOURNAMENTS, code, now)]))

    async def note_latest_edition(self, lasting_code: str, code: str) -> None:
        await self._store.write(Change(put={keys.latest_edition(lasting_code): code}))

    async def latest_edition(self, lasting_code: str) -> str | None:
        """It may lag, and saves only the walk from the first."""
        return (await self._store.get(keys.latest_edition(lasting_code)))[0]

    async def note_entry(self, code: str, players: Sequence[str], now: int) -> None:
        """They may now play in that tournament, or organise it."""
        await self._store.write(Change(scores=[(keys.entered(player), code, -now) for player in players]))

    async def tournaments_of(self, player: str, limit: int) -> list[str]:
        """The latest first."""
        found = [await self._store.members(index(player), limit) for index in (keys.organised, keys.entered)]
        scores = dict(member for members in found for member in members)
        return sorted(scores, key=scores.__getitem__)[:limit]

    async def has_organised(self, player: str, count: int, since: int) -> bool:
        """Whether the player has created that many tournaments after that service time."""
        found = await self._store.members(keys.organised(player), 1, count - 1)
        return any(-score > since for _, score in found)
