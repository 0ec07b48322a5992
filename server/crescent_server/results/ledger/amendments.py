"""Changing what has been counted: striking, ruling on or retitling a race, and banning or erasing a player."""

from collections.abc import AsyncIterator, Callable, Sequence

from crescent_server.race.results import Ruling, Standing
from crescent_server.results.ledger.archive import Archive, is_banned, places_of_run, read_stats
from crescent_server.results.ledger.careers import drop_careers
from crescent_server.results.ledger.recount import Recount
from crescent_server.results.ledger.scoring import PastRace, board_scores
from crescent_server.store import keys
from crescent_server.store.documents import readable
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store


class Revising:
    def __init__(self, store: Store, recount: Recount) -> None:
        self._store, self._archive, self._recount = store, Archive(store), recount

    async def strike(self, race_id: str) -> None:
        """Statistics and ratings follow, by a recount."""
        await self._revise(race_id, lambda race: race.model_copy(update={"struck": True}))

    async def clear(self, race_id: str, players: Sequence[str]) -> None:
        """Their held runs then count, by a recount."""
        await self._revise(race_id, lambda race: race.with_rows({player: {"doubts": []} for player in players}))

    async def bar(self, player: str, is_barred: bool) -> None:
        """Takes their ranked runs out of everybody's ratings, or puts them back."""
        async for past, own in self._own_runs(player):
            if past.result.ranked and own.barred != is_barred:
                await self._revise(past.result.race, lambda race: race.with_rows({player: {"barred": is_barred}}))

    async def rule(self, race_id: str, ruling: Ruling) -> None:
        """What its tournament now says of a race, in place of whatever it said before. A recount follows."""
        await self._revise(race_id, lambda race: race.ruled(ruling))

    async def _revise(self, race_id: str, edit: Callable[[PastRace], PastRace]) -> None:
        key = keys.race(race_id)
        while True:
            (doc,) = await self._store.get(key)
            if (old := readable(PastRace, key, doc)) is None or (race := edit(old)) == old:
                return
            change = Change({key: doc}, {key: race.model_dump_json()})
            if not race.result.awaits_check:
                drop_careers(change, (standing.id for standing in race.players))
                self._recount.ask(change, race)
                await self._list_runs(change, race)
            if await self._store.write(change):
                self._recount.was_asked_here.set()
                return

    async def count_as_attempt(self, race_id: str, code: str, challenged: PastRace) -> None:
        """A first go at a deal becomes its player's first attempt at a challenge, if the two were played alike."""
        key = keys.race(race_id)
        while True:
            (doc,) = await self._store.get(key)
            race = readable(PastRace, key, doc)
            if race is None or race.terms != challenged.terms:
                return
            (own,) = race.players
            attempt = keys.first_attempt(code, own.id)
            if await self._store.get(attempt) != [None]:
                return
            race.later_challenges.append(code)
            change = Change({key: doc, attempt: None}, {key: race.model_dump_json(), attempt: race_id})
            change.scores += [
                (keys.challenges_to(own.id), code, None),
                (keys.challenges_answered(own.id), code, -race.order),
            ]
            await self._list_runs(change, race)
            if await self._store.write(change):
                return

    async def _list_runs(self, change: Change, race: PastRace) -> None:
        """On the boards of single runs, or off them."""
        for own in race.players:
            if places := places_of_run(race, own):
                (account,) = await self._store.get(keys.player(own.id))
                change.expect[keys.player(own.id)] = account
                is_listed = race.stands and not own.doubts and account and not is_banned(own.id, account)
                change.scores += [(board, member, score if is_listed else None) for board, member, score in places]
                if race.day and account:
                    change.put[keys.struck_daily(race.day, own.id)] = "1"

    async def _own_runs(self, player: str) -> AsyncIterator[tuple[PastRace, Standing]]:
        for race_id in await self._listed(keys.history(player)):
            for race in await self._archive.races([race_id]):
                yield race, race.row_of(player)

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
                change.scores += places_of_run(race, own) if race.stands and not own.doubts else []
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
        """Their runs, their places on leaderboards, and the races that were theirs alone."""
        await self.leave_boards(player)
        async for race, _ in self._own_runs(player):
            await self._store.write(_erased_from(race, player))
        own = keys.career(player), keys.practice_room(player), keys.puzzles(player), keys.refund(player)
        await self._store.write(Change(put=dict.fromkeys(own)))

    async def drop_lists_of(self, player: str) -> None:
        """The last step of erasing, since the others follow these lists, and the figures to the boards."""
        change = Change(put={keys.stats(player): None})
        for index in keys.lists_of(player):
            change.scores += [(index, member, None) for member in await self._listed(index)]
        await self._store.write(change)


def _erased_from(race: PastRace, player: str) -> Change:
    race_id = race.result.race
    seed = race.result.seed
    docs = [
        keys.run(race_id, player),
        keys.review(race_id, player),
        keys.dealt(player, seed),
        keys.first_go(player, seed),
    ]
    if len(race.players) == 1 and not (race.tournament or race.challenge or race.later_challenges):
        # Nobody else has it in a list. Its id stays among all races, since a recount goes by their positions.
        docs += [keys.race(race_id), keys.stats_before(race_id)]
    if race.day:
        docs += [keys.struck_daily(race.day, player), keys.daily_attempt(race.day, player)]
    entry = f"{race_id} {player}"
    lists = keys.FLAGS, keys.first_goes_in_race_now(seed)
    return Change(put=dict.fromkeys(docs), scores=[(index, entry, None) for index in lists])
