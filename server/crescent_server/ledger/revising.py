"""Changing what has been counted: striking or retitling a race, and banning, renaming or erasing a player."""

from collections import defaultdict
from collections.abc import AsyncIterator

from crescent_server.ledger import keys
from crescent_server.ledger.archive import Archive, places_of_run, read_stats
from crescent_server.ledger.index import Index
from crescent_server.ledger.players import Players
from crescent_server.ledger.scoring import PastRace, Stats, board_scores, count
from crescent_server.race.results import Standing, ghost_id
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
            if any(read_stats(doc).order != own.order for doc, own in zip(docs, stats.values(), strict=True)):
                continue  # a race was counted meanwhile
            change = _struck(race)
            for (player, own), doc, account in zip(stats.items(), docs, accounts, strict=True):
                if own != read_stats(doc):
                    change.expect[keys.stats(player)], change.put[keys.stats(player)] = doc, own.model_dump_json()
                    scores: dict[str, float | None] = {board: None for board, _ in board_scores(read_stats(doc))}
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
            change.scores += [(board, player, score) for board, score in board_scores(read_stats(doc))]
            async for race, own in self._own_runs(player):
                change.scores += [] if race.struck else places_of_run(race, own)
            if await self._store.write(change):
                return

    async def rename(self, player: str, name: str) -> None:
        """In every finished race, as a ghost too."""
        for race_id in (*await self._listed(keys.history(player)), *await self._listed(keys.ghosted(player))):
            while not await self._rename_in(keys.race(race_id), (player, ghost_id(player)), name):
                continue

    async def _rename_in(self, key: str, racers: tuple[str, str], name: str) -> bool:
        """False if somebody else changed the race meanwhile."""
        (doc,) = await self._store.get(key)
        race = PastRace.model_validate_json(doc) if doc else None
        stale = [row for row in race.result.standings if row.id in racers and row.name != name] if race else []
        for standing in stale:
            standing.name = name
        return not (race and stale) or await self._store.write(Change({key: doc}, {key: race.model_dump_json()}))

    async def retitle(self, race_id: str, title: str) -> None:
        """A tournament's race bears its title in its players' histories."""
        key = keys.race(race_id)
        while doc := (await self._store.get(key))[0]:
            race = PastRace.model_validate_json(doc).model_copy(update={"title": title})
            if await self._store.write(Change({key: doc}, {key: race.model_dump_json()})):
                return

    async def erase(self, player: str) -> None:
        """Their runs, history, places on leaderboards and lists of what was theirs."""
        await self.leave_boards(player)
        async for race, _ in self._own_runs(player):
            await self._store.write(_erased_from(race, player))
        change = Change(put=dict.fromkeys([keys.career(player), keys.practice_room(player)]))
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
