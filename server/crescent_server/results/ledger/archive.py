"""Finished races: each is counted once, and each run can be read back as a record."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial

from pydantic import BaseModel, RootModel

from crescent_server.modes.challenge.ledger import note_challenges
from crescent_server.modes.quick.ledger import note_run
from crescent_server.players.ledger.accounts import Account
from crescent_server.pushes.ledger.occasions import note_occasions
from crescent_server.race import doubts
from crescent_server.race.results import Ghost, Standing, ghost_id, has_account, player_behind_ghost
from crescent_server.race.state import Run
from crescent_server.results.ledger.scoring import PastRace, Stats, board_scores, count, daily_score
from crescent_server.rooms.ledger.known_deals import KnownDeals
from crescent_server.runtime.pacing import in_background
from crescent_server.store import keys
from crescent_server.store.documents import read_each, readable
from crescent_server.store.index import Index
from crescent_server.store.interface import Change, Store
from crescent_shared.codes import Code
from crescent_shared.game.record import Record
from crescent_shared.language import Refusal

RUNS_PER_WRITE = 50
RACES_PER_READ = 5  # one may hold two thousand standings
GATE_SECONDS = 0.05
CHECK_AGAIN_MS = 10_000  # if nobody has got on with a check


class StatsBefore(RootModel[dict[str, Stats]]):
    """Of a race's players. A recount starts from them."""

    def text(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class Gate(BaseModel):
    """What a recount under way asks of races that are being counted."""

    after: int = 0  # take a higher order, since it is reading up to this one
    is_shut: bool = False  # wait


class PastRun(BaseModel):
    moves: str  # separated by spaces
    times: list[int]
    homes: str  # a byte for each move, in hexadecimal

    def curve(self) -> list[tuple[int, int]]:
        """(milliseconds, cards home) wherever the count changes."""
        homes = bytes.fromhex(self.homes)
        return [
            (time, home) for time, home, before in zip(self.times, homes, b"\0" + homes, strict=False) if home != before
        ]

    def record(self, race: PastRace) -> Record:
        result = race.result
        return Record(result.seed, result.rules, tuple(self.moves.split()), tuple(self.times), result.target)


def read_stats(player: str, doc: str | None) -> Stats:
    return readable(Stats, keys.stats(player), doc) or Stats()


def places_of_run(race: PastRace, own: Standing) -> list[tuple[str, str, float]]:
    """On the boards that list single runs."""
    places: list[tuple[str, str, float]] = []
    if race.day:
        places.append((keys.daily_board(race.day), own.id, daily_score(own)))
    challenges = [race.challenge] if race.challenge and not race.retry else []
    places += [(keys.attempts(code), race.result.race, daily_score(own)) for code in challenges + race.later_challenges]
    return places


def _counted(race: PastRace, stats: dict[str, Stats], bans: dict[str, bool]) -> Change:
    """`bans` lacks those who were erased."""
    race_id = race.result.race
    change = Change(put={keys.race(race_id): race.model_dump_json()}, scores=[(keys.RACES, race_id, race.order)])
    for standing in race.players:
        change.put[keys.stats(standing.id)] = stats[standing.id].model_dump_json()
        if standing.id not in bans:
            change.put[keys.run(race_id, standing.id)] = None  # they may have left while the race awaited its check
            continue
        change.scores.append((keys.history(standing.id), race_id, -race.order))
        note_run(change, race, standing)
        note_challenges(change, race, standing)
        if race.withheld:
            change.scores.append((keys.withheld(standing.id), race_id, race.order))
        if standing.doubts:
            change.scores.append((keys.FLAGS, f"{race_id} {standing.id}", -race.order))
        if not bans[standing.id]:
            change.scores += [(board, standing.id, score) for board, score in board_scores(stats[standing.id])]
        if race.stands and not (bans[standing.id] or standing.doubts):
            change.scores += places_of_run(race, standing)
        elif race.day:
            change.put[keys.struck_daily(race.day, standing.id)] = "1"
    return change


def is_banned(player: str, doc: str) -> bool:
    account = readable(Account, keys.player(player), doc)
    return account is not None and account.banned


def _accounts(race: PastRace, docs: dict[str, str | None]) -> Iterator[Account]:
    return filter(None, (readable(Account, keys.player(row.id), docs[keys.player(row.id)]) for row in race.players))


def _judged(race: PastRace, stats: dict[str, Stats], docs: dict[str, str | None]) -> PastRace:
    """With what depends on its players' past."""
    race = race.model_copy()
    if (winner := race.walked_over_by) and stats[winner].walkovers_on(race) >= doubts.FREE_WALKOVERS:
        race.result = doubts.as_a_held_walkover(race.result)
    race.result = doubts.without_cancelled_defeats(race.result)
    barred = [account.id for account in _accounts(race, docs) if account.is_barred and race.result.ranked]
    return race.with_rows({player: {"barred": True} for player in barred})


def _counting(new: PastRace, docs: dict[str, str | None], least_order: int) -> Change:
    """The write that counts a race, if its players' documents are still these."""
    players = [standing.id for standing in new.players]
    stats = {player: read_stats(player, docs[keys.stats(player)]) for player in players}
    bans = {player: is_banned(player, doc) for player in players if (doc := docs[keys.player(player)])}
    race = _judged(new, stats, docs)
    race.order = max([least_order, *(own.order + 1 for own in stats.values())])
    before = StatsBefore(stats).text()
    race.ratings = count(race, stats)
    change = _counted(race, stats, bans)
    note_occasions(change, race, _accounts(race, docs))
    change.expect, change.put[keys.stats_before(race.result.race)] = docs, before
    return change


def _key_of_run(race: PastRace, racer: str) -> str:
    """A ghost's run is kept with the race that it was played in."""
    player = player_behind_ghost(racer)
    return keys.run(race.ghost_race, player) if race.ghost_race and player else keys.run(race.result.race, racer)


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def settle(self, race: PastRace, runs: Sequence[Run], now: int) -> bool:
        """Safe to repeat, on any node. True if this call stored the race. One that awaits a check is not counted."""
        accounts = await self._store.get(*(keys.player(run.id) for run in runs))
        # One may have been erased during a check-in.
        kept = [run for run, account in zip(runs, accounts, strict=True) if account or not has_account(run.id)]
        if race.ghost_race and not race.retry:  # its one player may have been shown the deal since the room opened
            known = [await KnownDeals(self._store).knows(own.id, race.result.seed) for own in race.players]
            race.is_first_go, race.retry = not any(known), any(known) and race.challenge is not None
        if not await self._keep_runs(race_id := race.result.race, kept):
            return False
        if not race.result.awaits_check:
            return await self._count(race, None, now)
        waiting = Change({keys.race(race_id): None}, {keys.race(race_id): race.model_dump_json()})
        waiting.scores.append((keys.CHECKS, race_id, now + CHECK_AGAIN_MS))
        return await self._store.write(waiting)

    async def count_checked(self, race_id: str, followed_solver: Sequence[str], now: int) -> None:
        key = keys.race(race_id)
        while True:
            (doc,) = await self._store.get(key)
            if (race := readable(PastRace, key, doc)) is None or not race.result.awaits_check:
                return
            race.result = race.result.doubting("solver_line", followed_solver)
            race.result.awaits_check = False
            await self._count(race, doc, now)

    async def _keep_runs(self, race_id: str, runs: Sequence[Run]) -> bool:
        """False if the race has been counted already."""
        for start in range(0, len(runs), RUNS_PER_WRITE):
            change = Change(expect={keys.race(race_id): None})
            for run in runs[start : start + RUNS_PER_WRITE]:
                past = PastRun(moves=" ".join(run.moves), times=run.times.tolist(), homes=run.homes.hex())
                change.put[keys.run(race_id, run.id)] = past.model_dump_json()
            if not await self._store.write(change):
                return False
        return True

    async def _count(self, new: PastRace, stored: str | None, now: int) -> bool:
        """False if the race is not `stored` as it was."""
        players = [standing.id for standing in new.players]
        # The accounts too, so that a ban cannot fall between reading one and writing a leaderboard.
        wanted = [keys.race(new.result.race), keys.RECOUNT_GATE, *map(keys.stats, players), *map(keys.player, players)]
        while True:
            found = await self._store.get(*wanted)
            if found[0] != stored:
                return False
            gate = readable(Gate, keys.RECOUNT_GATE, found[1]) or Gate()
            if gate.is_shut:
                await asyncio.sleep(GATE_SECONDS)
                continue
            counting = partial(_counting, new, dict(zip(wanted, found, strict=True)), max(now, gate.after + 1))
            is_large = len(players) > RUNS_PER_WRITE
            if await self._store.write(await in_background(counting) if is_large else counting()):
                return True

    async def races(self, ids: Sequence[str]) -> list[PastRace]:
        found: list[PastRace] = []
        for start in range(0, len(ids), RACES_PER_READ):
            some = [keys.race(race) for race in ids[start : start + RACES_PER_READ]]
            found += filter(None, await read_each(self._store, PastRace, some))
        return found

    async def runs(self, race: PastRace, players: Sequence[str]) -> dict[str, PastRun]:
        runs = await read_each(self._store, PastRun, [_key_of_run(race, player) for player in players])
        return {player: run for player, run in zip(players, runs, strict=True) if run}

    async def run(self, race: PastRace, player: str) -> PastRun:
        runs = await self.runs(race, [player])
        if not runs:
            raise Refusal(Code.NO_SUCH_PLAYER, "That player has no run in that race.")
        return runs[player]

    async def ghost(self, race: PastRace, player: str) -> Ghost | None:
        if (run := (await self.runs(race, [player])).get(player)) is None:
            return None
        own = race.row_of(player)
        standing = own.model_copy(update={"id": ghost_id(player), "doubts": [], "best_in": None})
        return Ghost(race=race.result.race, standing=standing, curve=run.curve(), ended_ms=max(run.times, default=0))

    async def race_count(self, player: str) -> int:
        return await Index(self._store, keys.history(player)).count()

    async def race_ids(self, player: str, limit: int, offset: int = 0) -> list[str]:
        """The latest first."""
        return [race for race, _ in await self._store.members(keys.history(player), limit, offset)]

    async def history(self, player: str, limit: int, offset: int = 0) -> list[PastRace]:
        return await self.races(await self.race_ids(player, limit, offset))

    def withheld(self, player: str) -> Index:
        """The player's attempts in leagues, until somebody has found that their rounds are closed."""
        return Index(self._store, keys.withheld(player))

    async def stats(self, player: str) -> Stats:
        return read_stats(player, (await self._store.get(keys.stats(player)))[0])
