"""Races, the queue and a tournament, played through a seeded series of faults, and the checks that follow."""

import asyncio
import sqlite3
import sys
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, closing, suppress
from random import Random

from openskill.models import PlackettLuce

from crescent_cli.connection import Connection, Refusal
from crescent_shared.game.record import Record
from crescent_shared.protocol import replies
from crescent_shared.solver.search import search_once
from tests.support.programs import Nginx, Redis, Server, eventually
from tests.support.proxy import Proxy

LONG_OUTAGE = 4
# A server that answers a move at once, and commits it only with something else or the next tick.
CARELESS = """
from crescent_server.main import main
from crescent_server.store import sqlite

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


class Racer:
    """Plays on through anything, and remembers what it was told."""

    def __init__(self, connection, random, problems):
        self.connection, self.random, self.problems = connection, random, problems
        self.played, self.acknowledged, self.results = defaultdict(list), Counter(), {}
        self.winding_down = self.queues = False
        self._racing_in = None
        connection.listeners.append(self._heard)

    def _heard(self, message):
        if isinstance(message, replies.Room) and message.kind == "quick":
            if self._racing_in not in (None, message.room):
                self.problems.append(f"a player was matched into {message.room} while racing in {self._racing_in}")
            self._racing_in = message.room if self.connection.is_in_open_race else None
        if isinstance(message, replies.Ack):
            if message.state != "playing":
                self._racing_in = None
            self.acknowledged[message.race] = max(message.seq, self.acknowledged[message.race])
        elif isinstance(message, replies.Board) and message.seq < self.acknowledged[message.race]:
            self.problems.append(f"an acknowledged move is missing from a board of {message.race}")
        elif (
            isinstance(message, replies.Result)
            and self.results.setdefault(message.race, message.standings) != message.standings
        ):
            self.problems.append(f"two results for {message.race}")

    async def run(self):
        while True:
            with suppress(Refusal):
                await self._step()
            await asyncio.sleep(0.02)

    async def _step(self):
        connection = self.connection
        room, me = connection.room, connection.me
        if connection.playing:
            await self._play(connection.run.race)
        elif self.queues and connection.queued and self.winding_down:
            await connection.request("quick_cancel")
        elif self.queues and not (connection.queued or connection.is_in_open_race or self.winding_down):
            await connection.request("quick", mode="easy", wait=None)
        elif room is None or room.kind != "casual" or self.winding_down:
            return
        elif connection.result:
            await connection.request("rematch")
        elif room.phase == "lobby" and (room.host == me.id or not me.ready):
            await (connection.request("start") if room.host == me.id else connection.request("ready", ready=True))

    async def _play(self, race):
        connection, line = self.connection, search_once(self.connection.game, 3).moves or ["*"]
        hurried = self.random.random() < 0.15
        for move in line if hurried else line[: self.random.randint(1, 30)]:
            connection.play(move)
            self.played[race].append(move)
            await asyncio.sleep(0 if hurried else self.random.uniform(0, 0.1))
        await connection.request("stop", race=race)


class Storm:
    def __init__(self, folder, seed, program):
        """`program` is redis-server or valkey-server for three nodes behind nginx, sqlite for one, or careless."""
        self.folder, self.random, self.program = folder, Random(seed), program
        self.problems, self.racers, self.faults, self.worst_charge_ms = [], [], Counter(), 0
        self.redis, self.tournaments, self.winding_down = None, 0, False

    async def run(self, count):
        async with AsyncExitStack() as stack:
            await self._set_up(stack)
            tasks = [asyncio.create_task(racer.run()) for racer in self.racers]
            organising = asyncio.create_task(self._organise())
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
                    if self.problems:
                        return self
                await self._wind_down(organising)
            finally:
                for task in (*tasks, organising):
                    task.cancel()
            await self._check()
        return self

    async def _set_up(self, stack):
        if self.program.endswith("-server"):
            self.redis = stack.enter_context(Redis(self.folder, self.program))
            self.store_link = await stack.enter_async_context(Proxy(self.redis.port))
            self.store_link.url = f"redis://127.0.0.1:{self.store_link.port}/0"
            self.nodes = [
                Server(self.folder, redis, "--lookup-rate", 1000) for redis in (self.store_link, self.redis, self.redis)
            ]
        else:
            launcher = [
                sys.executable,
                *(["-c", CARELESS] if self.program == "careless" else ["-m", "crescent_server"]),
            ]
            self.nodes = [Server(self.folder, None, "--lookup-rate", 1000, launcher=launcher)]
        for node in self.nodes:
            node.command += ["--tournaments-per-player", "9999"]
            await asyncio.to_thread(stack.enter_context, node)
        front = stack.enter_context(Nginx(self.folder, self.nodes)) if self.redis else self.nodes[0]
        self.link = await stack.enter_async_context(Proxy(front.port))
        self.boss, self.timekeeper, *players = [
            await stack.enter_async_context(Connection(self.link.url, name=f"P{number}")) for number in range(15)
        ]
        self.racers = [Racer(player, Random(self.random.random()), self.problems) for player in players]
        self.entrants = players[6:10]
        for racer in self.racers[10:]:
            racer.queues = True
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
        }
        return common | ({self.restart_redis: 8, self.lose_store_replies: 10} if self.redis else {})

    async def kill_node(self):
        await self.random.choice(self.nodes).restart()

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
        if sum(racer.acknowledged.total() for racer in self.racers) != before:
            self.problems.append("a move was acknowledged while the store was away")
        await eventually(lambda: all(node.health() == 503 for node in self.nodes) and not self.timekeeper.available)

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
        self.link.delay, self.winding_down = 0, True
        await asyncio.wait_for(organising, 120)
        for racer in self.racers:
            racer.winding_down = True
        await asyncio.sleep(1)
        connections = [racer.connection for racer in self.racers]
        await eventually(
            lambda: not any(one.queued or (one.room and one.room.remaining_ms is not None) for one in connections), 60
        )

    async def _check(self):
        """From the records alone, with none of the server's own counting."""
        by_id = {racer.connection.player.id: racer for racer in self.racers}
        model, wins, fastest, races, rated = PlackettLuce(), Counter(), {}, {}, set()
        ratings, histories = (
            defaultdict(model.rating),
            {player: await self._history(racer) for player, racer in by_id.items()},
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
        if lost := {race for racer in self.racers for race in racer.played} - set(races):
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
        self.problems += [
            f"{node.log.name} has a traceback" for node in self.nodes if "Traceback" in node.log.read_text()
        ]
        self.quick_races = len({race for racer in self.racers if racer.queues for race in racer.played})
        self.races, self.moves = len(races), sum(racer.acknowledged.total() for racer in self.racers)

    async def _history(self, racer):
        races = []
        while page := (await racer.connection.request("history", limit=100, offset=len(races))).races:
            races += [past.race for past in page]
        if len(set(races)) != len(races):
            self.problems.append("a race is counted twice")
        return races

    async def _check_run(self, race, racer):
        reply = await racer.connection.request("record", race=race, player=racer.connection.player.id)
        record = Record.from_json(reply.record)
        if list(record.moves) != racer.played[race] or len(record.moves) < racer.acknowledged[race]:
            self.problems.append(f"the record of {race} is not the moves that were played, each once")
        return min(
            (-game.home, time_ms if game.home else 0)
            for game, time_ms in zip(record.games(), (0, *record.times), strict=True)
        )
