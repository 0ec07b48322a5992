"""Finished races: each is counted once, and each run can be read back as a record."""

import asyncio
from collections.abc import Sequence

from pydantic import BaseModel

from crescent_server.ledger.scoring import PastRace, Stats, board_scores, count, daily_score
from crescent_server.race.state import Run
from crescent_server.store.interface import BULK, Change, Store
from crescent_shared.game.record import Record
from crescent_shared.language import Refusal

RUNS_PER_WRITE = 50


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
        assert race.result.seed is not None
        return Record(race.result.seed, race.result.rules, tuple(self.moves.split()), tuple(self.times))


def run_key(race: str, player: str) -> str:
    return f"{BULK}run:{race}:{player}"


def read_stats(doc: str | None) -> Stats:
    return Stats.model_validate_json(doc) if doc else Stats()


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def settle(self, race: PastRace, runs: Sequence[Run], now: int) -> bool:
        """Safe to repeat, on any node. True if this call counted the race."""
        race_id, key = race.result.race, f"race:{race.result.race}"
        for start in range(0, len(runs), RUNS_PER_WRITE):
            docs: dict[str, str | None] = {
                run_key(race_id, run.id): PastRun(
                    moves=" ".join(run.moves), times=run.times.tolist(), homes=run.homes.hex()
                ).model_dump_json()
                for run in runs[start : start + RUNS_PER_WRITE]
            }
            if not await self._store.write(Change(expect={key: None}, put=docs)):
                return False
        players = [standing.id for standing in race.players]
        keys = [key, *(f"stats:{player}" for player in players)]
        while True:
            found = await self._store.get(*keys)
            if found[0] is not None:
                return False
            stats = dict(zip(players, map(read_stats, found[1:]), strict=True))
            race.order = max([now, *(own.order + 1 for own in stats.values())])
            if len(players) > RUNS_PER_WRITE:  # rating takes time by the square of the field
                await asyncio.to_thread(count, race, stats)
            else:
                count(race, stats)
            change = Change(
                dict(zip(keys, found, strict=True)),
                {key: race.model_dump_json()},
                [("races", race_id, race.order)],
            )
            for standing in race.players:
                change.put[f"stats:{standing.id}"] = stats[standing.id].model_dump_json()
                change.scores.append((f"history:{standing.id}", race_id, -race.order))
                change.scores += [(board, standing.id, score) for board, score in board_scores(stats[standing.id])]
                if race.day:
                    change.scores.append((f"board:daily:{race.day}", standing.id, daily_score(standing)))
            if await self._store.write(change):
                return True

    async def races(self, ids: Sequence[str]) -> list[PastRace]:
        docs = await self._store.get(*(f"race:{race}" for race in ids))
        return [PastRace.model_validate_json(doc) for doc in docs if doc]

    async def runs(self, race: PastRace, players: Sequence[str]) -> dict[str, PastRun]:
        keys = [
            run_key(race.ghost_race, player.removeprefix("ghost:"))
            if race.ghost_race and player.startswith("ghost:")
            else run_key(race.result.race, player)
            for player in players
        ]
        docs = await self._store.get(*keys)
        return {player: PastRun.model_validate_json(doc) for player, doc in zip(players, docs, strict=True) if doc}

    async def run(self, race: PastRace, player: str) -> PastRun:
        runs = await self.runs(race, [player])
        if not runs:
            raise Refusal("no_such_player", "That player has no run in that race.")
        return runs[player]

    async def history(self, player: str, limit: int, offset: int = 0) -> list[PastRace]:
        return await self.races([race for race, _ in await self._store.members(f"history:{player}", limit, offset)])

    async def stats(self, player: str) -> Stats:
        return read_stats((await self._store.get(f"stats:{player}"))[0])
