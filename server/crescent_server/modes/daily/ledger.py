"""Each day's deal, and who has attempted it."""

from collections.abc import Sequence
from itertools import pairwise

from pydantic import BaseModel, RootModel

from crescent_server.players.ledger.chores import Chore
from crescent_server.race.doubts import Look
from crescent_server.randomness import OWN_CODE_LENGTH, new_code
from crescent_server.results.ledger.scoring import daily_bound
from crescent_server.store import keys
from crescent_server.store.documents import put_once, read_each
from crescent_server.store.interface import Change, Store
from crescent_server.times import DAY_MS
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.rules import Rules

CARDS_A_BAND = 12
DAILY_RULES = Rules()
# Winnable seeds for the next two days that anybody plays. Like all that is pooled they stay out of backups, so a
# restore cannot deal one again that was played since.
_DAILY_SPARES = (keys.pooled("daily-1"), keys.pooled("daily-2"))
_KeptLook = RootModel[Look]


class DailyDeal(BaseModel):
    seed: str
    proven: bool


class Dailies:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def deal_of(self, day: str) -> DailyDeal | None:
        (doc,) = await self._store.get(keys.daily_deal(day))
        return DailyDeal.model_validate_json(doc) if doc else None

    async def propose(self, day: str, deal: DailyDeal) -> DailyDeal:
        """The day's deal: this one, unless somebody was first."""
        return DailyDeal.model_validate_json(await put_once(self._store, keys.daily_deal(day), deal.model_dump_json()))

    async def lacks_spare(self) -> bool:
        return None in await self._store.get(*_DAILY_SPARES)

    async def add_spare(self, seed: str) -> None:
        for key in _DAILY_SPARES:
            if await self._store.write(Change(expect={key: None}, put={key: seed})):
                return

    async def use_spare(self, day: str) -> DailyDeal | None:
        """The day's deal: a spare, unless somebody was first. None if there is neither."""
        days_key = keys.daily_deal(day)
        for key, seed in zip(_DAILY_SPARES, await self._store.get(*_DAILY_SPARES), strict=True):
            if seed:
                deal = DailyDeal(seed=seed, proven=True)
                change = Change(expect={days_key: None, key: seed}, put={days_key: deal.model_dump_json(), key: None})
                if await self._store.write(change):
                    return deal
        return await self.deal_of(day)

    async def room_of(self, day: str, player: str) -> str:
        """One code for the player and the day, so that asking twice cannot give two attempts."""
        return await put_once(self._store, keys.daily_attempt(day, player), new_code(OWN_CODE_LENGTH))

    async def spread(self, day: str) -> list[int]:
        """How many runs fall in each band of cards home, the lowest first. The wins are a band of their own."""
        bounds = (daily_bound(least) for least in range(0, ALL_HOME + 1, CARDS_A_BAND))
        at_least = [await self._store.count(keys.daily_board(day), bound) for bound in bounds]
        return [count - better for count, better in pairwise([*at_least, 0])]

    async def has_played(self, day: str, player: str) -> bool:
        """A run that was struck off the board still counts as the attempt."""
        if await self._store.rank(keys.daily_board(day), player):
            return True
        return await self._store.get(keys.struck_daily(day, player)) != [None]

    async def note_look(self, day: str, player: str, look: Look) -> None:
        """It is kept for a day, also if its player's account is deleted, or that would hide it."""
        key, expiry = keys.daily_look(day, player), Chore("look", player, day).at(look.began_at + DAY_MS)
        await self._store.write(Change(put={key: _KeptLook(look).model_dump_json()}, scores=[expiry]))

    async def forget_look(self, day: str, player: str) -> None:
        await self._store.write(Change(put={keys.daily_look(day, player): None}))

    async def attempts_of(self, day: str, players: Sequence[str]) -> list[Look | str]:
        """Each that is known to have been a mere look, and the room of each other."""
        looks = await read_each(self._store, _KeptLook, [keys.daily_look(day, player) for player in players])
        rooms = await self._store.get(*(keys.daily_attempt(day, player) for player in players)) if players else []
        return [found for look, room in zip(looks, rooms, strict=True) if (found := look.root if look else room)]
