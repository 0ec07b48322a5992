"""A player in the fault storm."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress

from crescent_cli.connection import Refusal
from crescent_shared.game.record import Record
from crescent_shared.protocol import replies
from crescent_shared.solver.search import search_once


class Racer:
    """Plays on through anything, and remembers what it was told."""

    def __init__(self, connection, random, problems):
        self.connection, self.random, self.problems = connection, random, problems
        self.played, self.acknowledged, self.results = defaultdict(list), Counter(), {}
        self.winding_down = self.queues = False
        self.id, self.pause = connection.player.id, 0.1  # the longest between moves, in seconds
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
            if connection.room.race != race:
                return  # a league's deadline has passed, and its next round has begun
            connection.play(move)
            self.played[race].append(move)
            await asyncio.sleep(0 if hurried else self.random.uniform(0, self.pause))
        await connection.request("stop", race=race)

    async def history(self):
        races = []
        while page := (await self.connection.request("history", limit=100, offset=len(races))).races:
            races += page
        if len({past.race for past in races}) != len(races):
            self.problems.append("a race is counted twice")
        return races

    async def record(self, race):
        return Record.from_json((await self.connection.request("record", race=race, player=self.id)).record)
