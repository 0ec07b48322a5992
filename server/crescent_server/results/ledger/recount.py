"""Counting again from the archive, after a race has been struck, voided, corrected or cleared.

Each race keeps its players' statistics as they stood before it. So a recount starts at the race that changed, follows
its players and whoever is later rated against them, and leaves everybody else alone. A request stays stored until its
recount has ended, and a recount that is begun again gives the same figures.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from math import inf
from time import monotonic

from crescent_server.randomness import new_id
from crescent_server.results.ledger.archive import RACES_PER_READ, Gate, StatsBefore, is_banned, read_stats
from crescent_server.results.ledger.careers import drop_careers
from crescent_server.results.ledger.refunds import note_refund
from crescent_server.results.ledger.scoring import PastRace, Stats, board_scores, count
from crescent_server.runtime.pacing import Pace, in_background
from crescent_server.store import keys
from crescent_server.store.documents import readable
from crescent_server.store.index import PAGE, Index
from crescent_server.store.interface import Change, Store

OPEN_PASSES = 3  # then races wait to be counted during one more, so that play cannot keep a recount from ending
PLAYERS_PER_WRITE = 50
BEAT_SECONDS = 1
PATIENCE_SECONDS = 5  # without a beat, and then somebody else takes over
LOOK_SECONDS = 0.1
EVERY_RACE = "*"  # asked for in place of one race


class _TakenOver(Exception):
    """Somebody else has taken this process for dead, and does the recount."""


class _NothingKept(Exception):
    """A race has no statistics from before it, as an earlier release kept none."""


class Recount:
    """The requests, and who attends to them. One recount serves all that are waiting."""

    def __init__(self, store: Store) -> None:
        self._store, self._requests = store, Index(store, keys.RECOUNTS)
        self.was_asked_here = asyncio.Event()

    @staticmethod
    def ask(change: Change, race: PastRace) -> None:
        """Part of the write that changes the race. A recount under way may have passed it, so each request is new."""
        change.scores.append((keys.RECOUNTS, f"{race.result.race} {new_id()}", race.order))

    async def _waiting(self) -> dict[str, float]:
        return {request: order async for page in self._requests.pages() for request, order in page.items()}

    async def finish(self) -> None:
        """Returns once all that has been asked so far is done, here or elsewhere."""
        wanted = set(await self._waiting())
        last_beat, heard_at = None, monotonic()
        while wanted and not wanted.isdisjoint(await self._waiting()):
            (beat,) = await self._store.get(keys.RECOUNTER)
            if beat != last_beat:
                last_beat, heard_at = beat, monotonic()
            if beat and monotonic() - heard_at < PATIENCE_SECONDS:
                await asyncio.sleep(LOOK_SECONDS)
                continue
            with suppress(_TakenOver):
                await self._serve(_Turn(self._store, beat))

    async def _serve(self, turn: "_Turn") -> None:
        await turn.write(Change())
        requests = await self._waiting()
        races = {request.split()[0] for request in requests}
        try:
            await _Sweep(self._store, turn, races, min(requests.values(), default=inf)).run()
        except _NothingKept:
            await _Sweep(self._store, turn, {EVERY_RACE}, 0).run()
        done = Change(put={keys.RECOUNT_GATE: None}, scores=[(keys.RECOUNTS, request, None) for request in requests])
        await turn.write(done, is_last=True)


class _Turn:
    """The right to recount. Every write checks and renews it, so one who has lost it can write nothing."""

    def __init__(self, store: Store, last_beat: str | None) -> None:
        self._store, self._beat, self._beaten_at, self._pace = store, last_beat, monotonic(), Pace()

    async def write(self, change: Change, *, is_last: bool = False) -> bool:
        beat = None if is_last else new_id()
        change.expect[keys.RECOUNTER], change.put[keys.RECOUNTER] = self._beat, beat
        if await self._store.write(change):
            self._beat, self._beaten_at = beat, monotonic()
            return True
        if len(change.expect) == 1 or await self._store.get(keys.RECOUNTER) != [self._beat]:
            raise _TakenOver
        return False

    async def step(self, change: Change) -> bool:
        """Rests, and writes if there is something to write or a beat is due."""
        await self._pace.give_way()
        return await self.write(change) if change.put or monotonic() - self._beaten_at > BEAT_SECONDS else True


class _Sweep:
    """One walk through the archive, from the earliest race that has changed to the latest of all."""

    def __init__(self, store: Store, turn: _Turn, changed: set[str], first_order: float) -> None:
        self._store, self._turn, self._changed, self._first_order = store, turn, changed, first_order
        self._races = Index(store, keys.RACES)
        self._affected: dict[str, Stats] = {}  # as they should stand at this point of the walk, until that is stored

    async def run(self) -> None:
        position = await self._races.count(below=self._first_order)
        for _ in range(OPEN_PASSES):
            # Races that are counted between these two reads push the last one further on.
            tail = await self._races.part(PAGE, max(0, await self._races.count() - 1))
            gate = Gate(after=int(tail[-1][1]) if tail else 0)
            position = await self._pass(gate, position)
            if not self._affected:
                return
            self._changed = set()  # the first pass has been through all of them
        await self._pass(Gate(is_shut=True), position)

    async def _pass(self, gate: Gate, position: int) -> int:
        """Through the races that the gate lets no other come before. Returns the position after them."""
        await self._turn.write(Change(put={keys.RECOUNT_GATE: gate.model_dump_json()}))
        while True:
            page = await self._races.part(PAGE, position)
            races = [race for race, _ in takewhile(lambda row: gate.is_shut or row[1] <= gate.after, page)]
            for start in range(0, len(races), RACES_PER_READ):
                await self._rewrite_races(races[start : start + RACES_PER_READ])
            position += len(races)
            if len(races) < PAGE:
                break
        players = list(self._affected)
        for start in range(0, len(players), PLAYERS_PER_WRITE):
            await self._rewrite_stats(players[start : start + PLAYERS_PER_WRITE], gate)
        return position

    async def _rewrite_races(self, races: Sequence[str]) -> None:
        wanted = [*map(keys.race, races), *map(keys.stats_before, races)]
        while True:
            docs = dict(zip(wanted, await self._store.get(*wanted), strict=True))
            change, after = await in_background(self._counted_again, races, docs)
            if await self._turn.step(change):
                self._affected |= after
                return

    def _counted_again(self, races: Sequence[str], docs: dict[str, str | None]) -> tuple[Change, dict[str, Stats]]:
        """What to write, and the statistics of those affected after these races."""
        change, after = Change(), dict[str, Stats]()
        for race_id in races:
            key, key_before = keys.race(race_id), keys.stats_before(race_id)
            if (race := readable(PastRace, key, docs[key])) is None:
                continue
            players = [standing.id for standing in race.players]
            known = {player: own for player in players if (own := after.get(player) or self._affected.get(player))}
            is_changed = not self._changed.isdisjoint((race_id, EVERY_RACE))
            if not (known or is_changed):
                continue
            kept = readable(StatsBefore, key_before, docs[key_before])
            before = StatsBefore(self._starting_stats(players, kept) | known)
            stats, old = before.model_copy(deep=True).root, (race.ratings, race.result)
            race.ratings = count(race, stats)
            after |= stats if is_changed or race.result.ranked else {player: stats[player] for player in known}
            if before != kept:
                change.expect[key], change.put[key_before] = docs[key], before.text()
            if (race.ratings, race.result) != old:
                change.expect[key], change.put[key] = docs[key], race.model_dump_json()
                drop_careers(change, players)
        return change, after

    def _starting_stats(self, players: Sequence[str], kept: StatsBefore | None) -> dict[str, Stats]:
        if EVERY_RACE in self._changed:
            return {player: Stats() for player in players}
        if kept is None:
            raise _NothingKept
        return kept.root

    async def _rewrite_stats(self, players: Sequence[str], gate: Gate) -> None:
        """Whoever has finished another race meanwhile is left for the next pass."""
        wanted = [*map(keys.stats, players), *map(keys.player, players), *map(keys.refund, players)]
        while True:
            docs = dict(zip(wanted, await self._store.get(*wanted), strict=True))
            change, written = Change(), []
            for player in players:
                stored = read_stats(player, docs[keys.stats(player)])
                if gate.is_shut or stored.order <= gate.after:
                    written.append(player)
                    _replace_stats(change, player, stored, self._affected[player], docs)
            if await self._turn.step(change):
                for player in written:
                    del self._affected[player]
                return


def _replace_stats(change: Change, player: str, stored: Stats, own: Stats, docs: dict[str, str | None]) -> None:
    own = own.model_copy(update={"order": max(own.order, stored.order)})  # their last race may be unreadable
    account = docs[keys.player(player)]
    # Until a deleted player's figures are removed, a race that a restore has brought back may be rated by them.
    if own == stored or (account is None and docs[keys.stats(player)] is None):
        return
    # The account too, so that a ban cannot fall between reading it and writing a leaderboard.
    change.expect |= {key: docs[key] for key in (keys.stats(player), keys.player(player))}
    change.put[keys.stats(player)] = own.model_dump_json()
    is_listed = account is not None and not is_banned(player, account)
    if is_listed:
        note_refund(change, player, docs[keys.refund(player)], own.rating - stored.rating)
    scores: dict[str, float | None] = {board: None for board, _ in board_scores(stored)}
    scores.update(board_scores(own) if is_listed else ())
    change.scores += [(board, player, score) for board, score in scores.items()]
