"""One connection. It hands each frame to the world, and keeps only the room and the board that it last saw."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from crescent_shared.protocol.replies import SERVER_MESSAGE


class Client:
    def __init__(self, socket, hear):
        self.room = self.board = self.queued = None
        self._socket, self._hear = socket, hear
        self._replies = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, hear):
        address = url.replace("http", "ws") + "/ws"
        return cls(await connect(address, proxy=None, compression=None, ping_interval=None, open_timeout=None), hear)

    async def _read(self):
        try:
            with suppress(ConnectionClosed):
                async for text in self._socket:
                    SERVER_MESSAGE.validate_json(text)
                    self._take(json.loads(text), text)
        finally:
            self._replies.put_nowait(None)

    def _take(self, frame, text):
        self._hear(frame, text)
        match frame["type"]:
            case "room":
                self.room, self.queued = frame, None
            case "board":
                self.board = frame
            case "queued":
                self.queued = frame["mode"]
            case "left" | "unseated":
                self.room = None
        if "ref" in frame:
            self._replies.put_nowait(frame)

    async def ask_all(self, type, several):
        """Sends them all ahead."""
        for fields in several:
            await self._socket.send(json.dumps({"type": type, "ref": type, **fields}))
        replies = []
        for _ in several:
            if (reply := await self._replies.get()) is None:
                await self._reading
                raise AssertionError(f"the server closed the connection at a {type}: {self._socket.close_code}")
            replies.append(reply)
        return replies

    async def ask(self, type, /, **fields):
        return (await self.ask_all(type, [fields]))[0]

    async def close(self):
        await self._socket.close()
        await self._reading
