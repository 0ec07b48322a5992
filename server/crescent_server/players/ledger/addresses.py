"""Who has signed in from which network address in the last week, so that a new name gains less."""

from crescent_server.players.ledger.accounts import Account, Deleted
from crescent_server.players.ledger.chores import Chore
from crescent_server.store import keys
from crescent_server.store.documents import read_each
from crescent_server.store.interface import Change, Store
from crescent_server.times import DAY_MS, Moment

KEPT_MS = 7 * DAY_MS
HOLD_MS = DAY_MS
MANY = 5  # players, who make it a school's or a provider's address
MOST_READ = 100
LATEST = 5


class Addresses:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def note(self, player: str, address: str, now: int) -> None:
        """It writes once a day at most."""
        noted = await self._store.rank(keys.addresses(player), address)
        if noted is None or now - noted[1] > DAY_MS:
            await self._store.write(_listing(player, address, now))

    async def forget(self, player: str, address: str) -> None:
        await self._store.write(_listing(player, address, None))

    async def of(self, player: str) -> list[str]:
        return [address for address, _ in await self._store.members(keys.addresses(player), MOST_READ)]

    async def _few_players_at(self, address: str) -> dict[str, Account | None]:
        """None for one who is deleted. It is empty where there are many."""
        ids = [player for player, _ in await self._store.members(keys.players_at(address), MOST_READ)]
        accounts = await read_each(self._store, Account, [keys.player(one) for one in ids])
        has_many = sum(not account.banned for account in accounts if account) >= MANY
        return {} if has_many else dict(zip(ids, accounts, strict=True))

    async def newcomers_beside(self, player: str, now: Moment) -> list[str]:
        """Those at the player's latest addresses who took their name within a day, or have deleted it."""
        others: dict[str, Account | None] = {}
        for address in (await self.of(player))[-LATEST:]:
            others |= await self._few_players_at(address)
        others.pop(player, None)
        return [other for other, account in others.items() if not account or now.calendar - account.joined_at < DAY_MS]

    async def is_held(self, address: str, now: Moment) -> bool:
        """Whether one of its few players has been banned within a day."""
        ids = await self._few_players_at(address)
        accounts = list(filter(None, ids.values()))
        deleted = filter(None, await read_each(self._store, Deleted, [keys.deleted(one) for one in ids]))
        bans = [*(account.banned_at for account in accounts if account.banned), *(one.banned_at for one in deleted)]
        return any(now.calendar - banned_at < HOLD_MS for banned_at in bans)


def _listing(player: str, address: str, at: int | None) -> Change:
    return Change(
        scores=[
            (keys.addresses(player), address, at),
            (keys.players_at(address), player, None if at is None else -at),
            Chore("address", player, address).at(None if at is None else at + KEPT_MS),
        ]
    )
