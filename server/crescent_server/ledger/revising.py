"""Changing what has been counted: striking or retitling a race, and banning or erasing a player."""

from collections import defaultdict
from collections.abc import AsyncIterator

from crescent_server.ledger import keys
from crescent_server.ledger.archive import Archive, places_of_run, read_stats
from crescent_server.ledger.index import Index
from crescent_server.ledger.players import Players
from crescent_server.ledger.scoring import PastRace, Stats, board_scores, count
from crescent_server.race.results import Standing
from crescent_server.store.interface import Change, Store


class Revising:
    def __init__(self, store: Store) -> None:
        self._store, self._archive = store, Archive(store)

    async def _every_race(self) -> AsyncIterator[PastRace]:
        """In the order that they were counted."""
        seen: set[str] = set()  # a race counted meanwhile can push others onto the next page
        async for ids in Index(self._store, keys.RACES).pages():
            for race in await self._archive.races([race for race in ids if race not in seen]):
                yield race
            seen.update(ids)

    async def _recount(self, struck: str) -> dict[str, Stats]:
        stats: dict[str, Stats] = defaultdict(Stats)
        async for race in self._every_race():
            if race.result.race == struck:
                race.struck = True
            count(race, stats)
        return stats

    async def strike(self, race: PastRace) -> int:
        """Later ratings depend on earlier ones, so all are worked out again. Returns how many players changed."""
        while True:
            stats = await self._recount(race.result.race)
            docs = await self._store.get(*map(keys.stats, stats))
            accounts = await Players(self._store).accounts(list(stats))
            stored = [read_stats(player, doc) for player, doc in zip(stats, docs, strict=True)]
            if any(old.order > own.order for old, own in zip(stored, stats.values(), strict=True)):
                continue  # a race was counted meanwhile
            change = _struck(race)
            for (player, own), doc, old, account in zip(stats.items(), docs, stored, accounts, strict=True):
                if own != old:
                    change.expect[keys.stats(player)], change.put[keys.stats(player)] = doc, own.model_dump_json()
                    scores: dict[str, float | None] = {board: None for board, _ in board_scores(old)}
                    scores.update(board_scores(own) if account and not account.banned else ())
                    change.scores += [(board, player, score) for board, score in scores.items()]
            if await self._store.write(change):
                return len(change.expect)

    async def _own_runs(self, player: str) -> AsyncIterator[tuple[PastRace, Standing]]:
        for race_id in await self._listed(keys.history(player)):
            for race in await self._archive.races([race_id]):
                yield race, next(standing for standing in race.players if standing.id == player)

    async def _listed(self, index: str) -> list[str]:
        return [member async for page in Index(self._store, index).pages() for member in page]

    async def leave_boards(self, player: str) -> None:
        """Call it once they are banned, so that no later race puts them back."""
        change = Change(scores=[(board, player, None) for board, _ in board_scores(await self._archive.stats(player))])
        async for race, own in self._own_runs(player):
            change.scores += [(board, member, None) for board, member, _ in places_of_run(race, own)]
            if race.day:
                change.put[keys.struck_daily(race.day, player)] = "1"
        await self._store.write(change)

    async def return_to_boards(self, player: str) -> None:
        while True:
            (doc,) = await self._store.get(keys.stats(player))
            change = Change(expect={keys.stats(player): doc})
            change.scores += [(board, player, score) for board, score in board_scores(read_stats(player, doc))]
            async for race, own in self._own_runs(player):
                change.scores += [] if race.struck else places_of_run(race, own)
            if await self._store.write(change):
                return

    async def retitle(self, race_id: str, title: str) -> None:
        """A tournament's race bears its title in its players' histories."""
        key = keys.race(race_id)
        while doc := (await self._store.get(key))[0]:
            race = PastRace.model_validate_json(doc).model_copy(update={"title": title})
            if await self._store.write(Change({key: doc}, {key: race.model_dump_json()})):
                return

    async def erase(self, player: str) -> None:
        """Their runs and their places on leaderboards."""
        await self.leave_boards(player)
        async for race, _ in self._own_runs(player):
            await self._store.write(_erased_from(race, player))
        await self._store.write(Change(put=dict.fromkeys([keys.career(player), keys.practice_room(player)])))

    async def drop_lists_of(self, player: str) -> None:
        """The last step of erasing, since the others follow these lists."""
        change = Change()
        for index in keys.lists_of(player):
            change.scores += [(index, member, None) for member in await self._listed(index)]
        await self._store.write(change)


def _erased_from(race: PastRace, player: str) -> Change:
    race_id = race.result.race
    docs = [keys.run(race_id, player), keys.review(race_id, player), keys.dealt(player, race.result.seed)]
    if race.day:
        docs += [keys.struck_daily(race.day, player), keys.daily_attempt(race.day, player)]
    return Change(put=dict.fromkeys(docs), scores=[(keys.FLAGS, f"{race_id} {player}", None)])


def _struck(race: PastRace) -> Change:
    change = Change(put={keys.race(race.result.race): race.model_copy(update={"struck": True}).model_dump_json()})
    change.put |= dict.fromkeys(keys.career(standing.id) for standing in race.players)  # they are added up again
    if race.challenge:
        change.scores.append((keys.attempts(race.challenge), race.result.race, None))
    if race.day:
        for standing in race.players:
            change.scores.append((keys.daily_board(race.day), standing.id, None))
            change.put[keys.struck_daily(race.day, standing.id)] = "1"
    return change
