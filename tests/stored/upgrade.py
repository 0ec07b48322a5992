"""A released server, and then today's on the same store."""

import asyncio

from tests.support.programs import Server
from tests.support.released import release
from tests.support.stores import opened
from tests.support.wire import Peer


class Upgrade:
    def __init__(self, folder, redis, stack, format=1):
        self.folder, self.redis, self.stack = folder, redis, stack
        self.old = stack.enter_context(Server(folder, redis, launcher=release(format).server_launcher, is_old=True))
        self.server = self.old

    async def player(self, **hello):
        peer = await Peer.open(self.server.url)
        self.stack.push_async_callback(peer.close)
        return await peer.hello(**hello)

    async def players(self, *names):
        return [await self.player(name=name) for name in names]

    async def happen(self):
        await asyncio.to_thread(self.old.terminate)
        self.server = self.stack.enter_context(Server(self.folder, self.redis))

    async def back(self, earlier, room):
        peer = await self.player(token=earlier.token)
        peer.seen = await peer.ok("join", room=room)
        return peer

    def store(self):
        return opened(self.folder / "data", self.redis and self.redis.url)

    def copies(self):
        return list((self.folder / "data").glob("format-*.backup.gz"))
