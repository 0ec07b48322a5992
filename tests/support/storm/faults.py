"""Races, the queue, tournaments and leagues, played through a seeded series of faults, and the checks that follow."""

import asyncio
import sqlite3
import sys
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, closing
from random import Random

from openskill.models import PlackettLuce

from crescent_cli.connection import Connection, Refusal
from tests.support.programs import AS_OPERATORS_DO, Nginx, Redis, Server, eventually
from tests.support.proxy import Proxy
from tests.support.storm.leagues import Leagues, best_of
from tests.support.storm.names import NameChanges
from tests.support.storm.racer import Racer

LONG_OUTAGE = 4
# A long storm makes hundreds of tournaments, and the checks read thousands of records at once.
LIMITS = ("--tournaments-per-player", 100_000, "--lookup-rate", 10_000, "--message-rate", 10_000)
LIMITS += ("--games-per-player", 100_000, "--games-per-address", 1_000_000)
# A server that answers a move at once, and commits it only with something else or the next tick.
CARELESS = """
from crescent_server.__main__ import main
from crescent_server.store.sqlite import store as sqlite

def atomically(self, work):
    if not self._db.in_transaction:
        self._db.execute("BEGIN IMMEDIATE")
    result = work()
    if not only_moves or not isinstance(result, sqlite.Receipt):
        self._db.commit()
    return result

def write_batch(db, batch, wall, honest=sqlite.write_batch):
    global only_moves
    only_moves = not batch.tick and all(append.due_in < 0 for work in batch.work for append in work.appends)
    return honest(db, batch, wall)

only_moves = False
sqlite.SqliteStore._atomically, sqlite.write_batch = atomically, write_batch
main()
"""


def _shown(rating):
    return round(1000 + 40 * rating.ordinal())


class Storm:
    def __init__(self, folder, seed, program):
        """`program` is redis-server or valkey-server for three nodes behind nginx, sqlite for one, or careless."""
        self.folder, self.random, self.program = folder, Random(seed), program
        self.problems, self.racers, self.faults, self.worst_charge_ms = [], [], Counter(), 0
        self.name_changes = NameChanges(self.random, self.problems)
        self.redis, self.tournaments, self.winding_down = None, 0, False

    async def run(self, count):
        async with AsyncExitStack() as stack:
            await self._set_up(stack)
            tasks = [asyncio.create_task(racer.run()) for racer in self.racers]
            organising = [asyncio.create_task(job) for job in (self._organise(), self.leagues.organise())]
            try:
                faults = self._faults()
                for number in range(count):
                    await asyncio.sleep(self.random.uniform(0.05, 0.5))
                    # Each kind once, and then by weight.
                    fault = (
                        [*faults][number]
                        if number < len(faults)
                        else self.random.choices([*faults], faults.values())[0]
                    )
                    self.faults[fault.__name__] += 1
                    await fault()
                    self.problems += [
                        f"a player or organiser failed: {task.exception()!r}"
                        for task in (*tasks, *organising)
                        if task.done()
                    ]
                    if self.problems:
                        return self
                await self._wind_down(organising)
            finally:
                for task in (*tasks, *organising):
                    task.cancel()
            await self._check()
        return self

    async def _set_up(self, stack):
        if self.program.endswith("-server"):
            self.redis = stack.enter_context(Redis(self.folder, self.program))
            self.store_link = await stack.enter_async_context(Proxy(self.redis.port))
            self.store_link.url = f"redis://127.0.0.1:{self.store_link.port}/0"
            stores = self.store_link, self.redis, self.redis
            self.nodes = [Server(self.folder, redis, *LIMITS, launcher=AS_OPERATORS_DO) for redis in stores]
        else:
            launcher = (sys.executable, "-c", CARELESS) if self.program == "careless" else AS_OPERATORS_DO
            self.nodes = [Server(self.folder, None, *LIMITS, launcher=launcher)]
        for node in self.nodes:
            await asyncio.to_thread(stack.enter_context, node)
        front = stack.enter_context(Nginx(self.folder, self.nodes)) if self.redis else self.nodes[0]
        self.link = await stack.enter_async_context(Proxy(front.port))
        self.boss, league_boss, self.timekeeper, *players = [
            await stack.enter_async_context(Connection(self.link.url, name=f"P{number}")) for number in range(20)
        ]
        self.racers = [Racer(player, Random(self.random.random()), self.problems) for player in players]
        self.entrants = players[6:10]
        for racer in self.racers[10:13]:
            racer.queues = True
        self.leagues = Leagues(league_boss, self.racers[13:], Random(self.random.random()), self.problems)
        for host, *guests in (players[:3], players[3:6], [self.timekeeper]):
            room = await host.request(
                "create", settings={"countdown": 0, "time_limit": 86_400, "rules": {"reshuffles": 9}}
            )
            for guest in guests:
                await guest.request("join", room=room.room)
        await self.timekeeper.request("start")

    async def _organise(self):
        while not self.winding_down:
            format = ["swiss", "knockout", "series", "round_robin"][self.tournaments % 4]
            try:
                event = await self.boss.request(
                    "tournament_create", name="Storm", format=format, auto_advance=0, settings={"countdown": 0}
                )
            except Refusal:
                continue
            for entrant in self.entrants:
                await entrant.request("tournament_join", tournament=event.tournament)
            await self.boss.request("tournament_next", tournament=event.tournament, round=1)
            await self.boss.until(lambda: self.boss.tournament.phase == "finished")
            self.tournaments += 1

    def _faults(self):
        if self.program == "careless":
            return {self.kill_node: 1}
        common = {
            self.kill_node: 12,
            self.cut_clients: 30,
            self.delay_clients: 25,
            self.refuse_writes: 6,
            self.long_outage: 2,
            self.freeze_node: 8,
            self.kill_in_a_rename: 3,
            self.kill_in_a_deletion: 3,
        }
        return common | ({self.restart_redis: 8, self.lose_store_replies: 10} if self.redis else {})

    async def kill_node(self):
        await self.random.choice(self.nodes).restart()

    async def kill_in_a_rename(self):
        await self.name_changes.cut_short(self.random.choice(self.nodes), deleting=False)

    async def kill_in_a_deletion(self):
        await self.name_changes.cut_short(self.random.choice(self.nodes), deleting=True)

    async def freeze_node(self):
        node = self.random.choice(self.nodes)
        node.freeze()
        await asyncio.sleep(
            6 if self.faults["freeze_node"] % 8 == 1 else self.random.uniform(0.1, 1)
        )  # 6 s ends its lease
        node.thaw()

    async def restart_redis(self):
        await self.redis.restart(self.random.uniform(0, 0.5))

    async def cut_clients(self):
        self.link.cut()

    async def delay_clients(self):
        self.link.delay = self.random.choice([0, 0, 0.02, 0.15])

    async def lose_store_replies(self):
        self.store_link.swallow_replies = True
        await asyncio.sleep(self.random.uniform(0.05, 0.3))
        self.store_link.swallow_replies = False
        self.store_link.cut()

    async def refuse_writes(self, seconds=None):
        if self.redis:
            assert self.redis.call("CONFIG SET min-replicas-to-write 1").startswith("+OK")
            await self._while_store_is_away(seconds)
            self.redis.call("CONFIG SET min-replicas-to-write 0")
            return
        with closing(sqlite3.connect(self.folder / "data" / "crescent.sqlite3", timeout=30)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            await self._while_store_is_away(seconds)

    async def _while_store_is_away(self, seconds):
        if seconds is None:
            return await asyncio.sleep(self.random.uniform(0.1, 1))
        await asyncio.sleep(seconds / 2)  # acknowledgements that were on their way have arrived
        before = sum(racer.acknowledged.total() for racer in self.racers)
        await asyncio.sleep(seconds / 2)
        await eventually(lambda: all(node.health() == 503 for node in self.nodes) and not self.timekeeper.available)
        if sum(racer.acknowledged.total() for racer in self.racers) != before:
            self.problems.append("a move was acknowledged while the store was away")

    async def long_outage(self):
        async def time_left():
            return (await self.timekeeper.request("join", room=self.timekeeper.room.room)).remaining_ms

        asked_at, before = time.monotonic(), await time_left()
        began = time.monotonic()
        if self.redis and self.faults["long_outage"] % 2:
            self.redis.kill()
            await self._while_store_is_away(LONG_OUTAGE)
            ended = time.monotonic()
            await asyncio.to_thread(self.redis.start)
        else:
            await self.refuse_writes(LONG_OUTAGE)
            ended = time.monotonic()
        spent = before - await time_left()
        charged = spent - 1000 * (time.monotonic() - asked_at - (ended - began))
        self.worst_charge_ms = max(self.worst_charge_ms, round(charged))
        if charged > 2000:
            self.problems.append(f"an outage cost {charged:.0f} ms")

    async def _wind_down(self, organising):
        self.link.delay = 0
        self.winding_down = self.leagues.winding_down = True
        for racer in self.racers:
            if racer.connection.tournament:
                racer.pause = 0
        await asyncio.wait_for(asyncio.gather(*organising), 120)  # every tournament and league ends
        await eventually(lambda: any(racer.queues and racer.played for racer in self.racers), 60)
        for racer in self.racers:
            racer.winding_down = True
        await asyncio.sleep(1)
        connections = [racer.connection for racer in self.racers]
        await eventually(
            lambda: not any(one.queued or (one.room and one.room.remaining_ms is not None) for one in connections), 60
        )

    async def _check(self):
        """From the records alone, with none of the server's own counting."""
        await self.leagues.check()
        await self.name_changes.check(self.boss)
        by_id = {racer.id: racer for racer in self.racers if racer not in self.leagues.racers}
        model, wins, fastest, races, rated = PlackettLuce(), Counter(), {}, {}, set()
        ratings, histories = (
            defaultdict(model.rating),
            {player: [past.race for past in await racer.history()] for player, racer in by_id.items()},
        )
        while any(histories.values()):
            # A race comes next when it is the oldest left for each of its players.
            oldest = {history[-1] for history in histories.values() if history}
            race = next(race for race in oldest if all(race not in history[:-1] for history in histories.values()))
            players = [
                player for player, history in histories.items() if history and history[-1] == race and history.pop()
            ]
            races[race] = figures = {player: await self._check_run(race, by_id[player]) for player in players}
            told = [by_id[player].results[race] for player in players if race in by_id[player].results]
            if any({row.id: (-row.home, row.time_ms or 0) for row in standings} != figures for standings in told):
                self.problems.append(f"the result of {race} is not the same for all, or not its records'")
            places = [sorted(figures.values()).index(figures[player]) + 1 for player in players]
            for player, (rating,) in zip(
                players, model.rate([[ratings[player]] for player in players], ranks=places), strict=True
            ):
                missing, time_ms = figures[player]
                is_shielded = places[players.index(player)] == 1 and _shown(rating) < _shown(ratings[player])
                if min(figures.values())[0] < 0:
                    rated.add(player)
                    ratings[player] = ratings[player] if is_shielded else rating
                wins[player] += places.count(1) == 1 and places[players.index(player)] == 1 and missing < 0
                if missing == -96 and player not in {entrant.player.id for entrant in self.entrants}:
                    fastest[player] = min(time_ms, fastest.get(player, time_ms))
        if lost := {race for racer in by_id.values() for race in racer.played} - set(races):
            self.problems.append(f"races without a result: {lost}")
        expected = {
            "wins": +wins,
            "fastest": fastest,
            "rating": {player: _shown(ratings[player]) for player in rated},
        }
        for board, values in expected.items():
            rows = (await self.boss.request("leaderboard", board=board, rules={"reshuffles": 9})).rows
            if {row.id: row.value for row in rows} != values:
                self.problems.append(f"the {board} board is not a recount: {rows} against {values}")
        for node in self.nodes:
            before, mark, after = node.log.read_text().partition("Traceback")
            if mark:  # quoted, since a benchmark's folder is deleted as it ends
                self.problems.append(f"{node.log.name} has a traceback:\n{before[-500:]}{mark}{after[:5000]}")
        self.quick_races = len({race for racer in self.racers if racer.queues for race in racer.played})
        self.races, self.moves = len(races), sum(racer.acknowledged.total() for racer in self.racers)

    async def _check_run(self, race, racer):
        record = await racer.record(race)
        if list(record.moves) != racer.played[race] or len(record.moves) < racer.acknowledged[race]:
            self.problems.append(f"the record of {race} is not the moves that were played, each once")
        return best_of(record)
