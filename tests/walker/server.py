"""A real node on a real store, whose clocks move only when the walker moves them."""

import asyncio
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from unittest.mock import patch

from crescent_server.admin.command_line import run as run_admin
from crescent_server.engine.committer import Clock
from crescent_server.gateway.server import serving
from crescent_server.hosting.node import Node
from crescent_server.runtime.config import Config
from crescent_server.store import keys
from crescent_server.store.choice import open_store
from crescent_server.store.redis.keys import PREFIX

# A walk asks in a second what a person asks in an hour.
NO_RATES = dict.fromkeys(
    ("message_rate", "message_burst", "byte_rate", "lookup_rate", "guesses_per_address", "chat_rate"), 10**9
)


class Server:
    def __init__(self, folder, redis, hurry, push_service, *, has_solver):
        self.push_service = push_service
        self.folder, self.redis, self.hurry, self.has_solver = folder, redis, hurry, has_solver
        self.now, self._uptime = datetime(2030, 3, 28, 12, tzinfo=UTC), 0
        self.clock = Clock(lambda: self.now, lambda: self._uptime)
        self.on_rest = lambda: None
        self._not_due = {}  # by log, its version when that was so. Only a tick or the time can change it otherwise

    @property
    def today(self):
        return self.now.date().isoformat()

    @property
    def place(self):
        """Of its store, as `crescent-admin move` takes it."""
        return self.redis.url if self.redis else self.folder / "data"

    async def start(self):
        hosts = [self.push_service.host]
        config = Config(
            port=0, outbound_hosts=hosts, pool_size=0, gather_ms=0, solver_queue=32 * self.has_solver, **NO_RATES
        )
        self.store = await open_store(self.folder / "data", self.redis and self.redis.url, serving=True)
        if not self.redis:  # a walk kills no process, and syncing the file is a quarter of its time
            await self.store._run(lambda: self.store._db.execute("PRAGMA synchronous = OFF").close())
        self.node = Node(self.store, config, self.clock)
        evicting_idle = self.node.logs.evicting_idle

        def look_and_evict():
            """Or a room could expire and leave the node's memory between two looks."""
            self.on_rest()
            return iter(list(evicting_idle()))

        self.node.logs.evicting_idle = look_and_evict
        up, self._stop = asyncio.Event(), asyncio.Event()

        async def serve():
            try:
                async with serving(self.node) as self.gateway:
                    up.set()
                    await self._stop.wait()
            finally:
                up.set()
                await self.store.close()

        self._serving = asyncio.create_task(serve())
        await up.wait()

    async def stop(self):
        self._stop.set()
        await self._serving

    async def rest(self):
        """Until no log has a command, a chore or a deadline that is due."""
        while True:
            if chores := [task for log in self.node.logs for task in log._tasks.values()]:
                await asyncio.wait(chores)
            elif any(log.busy for log in self.node.logs):
                await self._hear_store()
            elif any(map(self._is_due, self.node.logs)):
                await asyncio.sleep(0)
            elif self.has_solver and await self.store.members(keys.CHECKS, 1):
                await asyncio.sleep(0.005)
            else:
                return self.on_rest()

    def _is_due(self, log):
        if log.state is None or self._not_due.get(log) == log.version:
            return False
        if (wait_ms := log._until_deadline(log.state)) is not None and wait_ms <= 0:
            return True
        self._not_due[log] = log.version
        return False

    async def finish_recount(self):
        while await self.store.members(keys.RECOUNTS, 1):
            await asyncio.sleep(0.001)

    async def _hear_store(self):
        """A commit, which follows any that was waiting, and tells the node the time."""
        await self.node.room("NOWHERE").load()

    async def tick(self):
        """The node reads its calendar, its chores and the bulletin, and is handed the logs that are due."""
        await self.hurry.metronome.beat()
        await self._hear_store()
        self._not_due = {}
        await self.rest()

    async def wait(self, seconds):
        """That much time passes, on every clock."""
        if self.redis:
            self.redis.call(f"HINCRBY {PREFIX}clock service {seconds * 1000}")
        else:
            await self.store._run(
                lambda: self.store._db.execute("UPDATE clock SET service = service + ?", (seconds * 1000,)).close()
            )
        self.now += timedelta(seconds=seconds)
        self._uptime += seconds
        await self._hear_store()
        for log in self.node.logs:
            log.review(responsible=False)  # its timer is on the real clock
        await self.rest()
        await self.tick()

    async def run_queue(self, is_everyone_told):
        """Time passes only while all who wait have a ticket and no call, so nobody is late to answer one."""
        matchmaker, metronome = self.node.matchmaker, self.hurry.metronome
        last_turn = metronome.turns_of_queue
        while not is_everyone_told():
            await asyncio.sleep(0.001)
            if metronome.turns_of_queue < last_turn + 2:  # the first may have begun before the time moved
                continue
            waiters = [waiter for waiter in matchmaker._waiters.values() if not waiter.outcome.done()]
            tickets = (await self.node.ledger.queue.read()).tickets if waiters else {}
            own = [tickets.get(waiter.wish.ticket.player.id) for waiter in waiters]
            if own and all(ticket and not ticket.call for ticket in own) and not matchmaker._pings:
                await self.wait(2)
                last_turn = metronome.turns_of_queue
        await self.rest()

    async def admin(self, *words, source=None):
        """What `crescent-admin` prints. `source` is a folder, in place of the server's store."""
        url = self.redis.url if self.redis and not source else ""
        flags = ["--data", source or self.folder / "data", "--redis", url]
        with patch("crescent_server.admin.command_line.Node", partial(Node, clock=self.clock)):
            return await run_admin([str(word) for word in (*flags, *words)])

    async def get(self, path, token=None):
        """The status and the text of an HTTP answer."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.gateway.local_url.rpartition(":")[2])
        with closing(writer):
            bearer = f"Authorization: Bearer {token}\r\n" if token else ""
            writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{bearer}Connection: close\r\n\r\n".encode())
            text = (await reader.read()).decode()
        return int(text.split(maxsplit=2)[1]), text
