"""A client that sends exactly the bytes it is given, and reads only when asked."""

import asyncio
import socket
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from prometheus_client import REGISTRY
from websockets.frames import Close, Frame, Opcode

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


def request(target, headers=None, method="GET", version="1.1"):
    lines = [f"{name}: {value}" for name, value in ({"Host": "localhost"} | (headers or {})).items()]
    return "\r\n".join([f"{method} {target} HTTP/{version}", *lines, "", ""]).encode()


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Raw:
    def __init__(self, reader, writer):
        self._reader, self.writer = reader, writer

    @classmethod
    async def open(cls, site):
        """With a small receive buffer, so that what it leaves unread soon piles up in the server."""
        if not site.urls:
            await site.start()
        line, url = socket.socket(), urlsplit(site.url)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.connect((url.hostname, url.port))
        raw = cls(*await asyncio.open_connection(sock=line))
        site.stack.callback(raw.abort)
        return raw

    @classmethod
    async def websocket(cls, site):
        raw = await cls.open(site)
        assert (await raw.ask("/ws", UPGRADE)).status == 101
        return raw

    def abort(self):
        self.writer.transport.abort()

    def send(self, *chunks):
        self.writer.write(b"".join(chunks))

    async def send_until_dropped(self, data):
        with suppress(ConnectionError):
            while not self.writer.is_closing():
                self.send(data)
                await self.writer.drain()
                await asyncio.sleep(0)

    async def answer(self, has_body=True):
        status_line, *lines = (await self._reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
        body = await self._reader.readexactly(int(headers.get("content-length", 0)) if has_body else 0)
        return Answer(int(status_line.split()[1]), headers, body)

    async def ask(self, target, headers=None, method="GET", version="1.1"):
        self.send(request(target, headers, method, version))
        return await self.answer(has_body=method != "HEAD")

    async def next_frame(self):
        first, size = await self._reader.readexactly(2)
        if size >= 126:
            size = int.from_bytes(await self._reader.readexactly(2 if size == 126 else 8))
        return Frame(Opcode(first & 0x0F), await self._reader.readexactly(size))

    async def close_frame(self):
        """Skips what comes before it."""
        while (received := await self.next_frame()).opcode is not Opcode.CLOSE:
            pass
        return Close.parse(received.data)

    async def rest(self):
        """What else comes until the server hangs up."""
        with suppress(ConnectionError):
            return await self._reader.read()
        return b""


def dropped(limit):
    """How many connections this process's servers have closed for that limit."""
    return REGISTRY.get_sample_value("crescent_dropped_connections_total", {"limit": limit}) or 0
