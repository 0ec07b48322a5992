"""A TCP proxy on loopback that can delay, swallow, rewrite and cut."""

import asyncio
from contextlib import suppress

from tests.support.programs import free_port


class Proxy:
    def __init__(self, target_port, delay=0.0):
        """`delay` is each way, in seconds."""
        self.target_port, self.delay, self.port = target_port, delay, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.swallow_replies = self.swallow_requests = False
        self.is_down = False
        self.opening_delay = 0.0  # loopback connects at once, where TCP takes a round trip
        self.rewrite = lambda data: data
        self._writers = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()
        self._writers.clear()

    def go_down(self):
        """Until `is_down` is cleared, every connection is dropped."""
        self.is_down = True
        self.cut()

    async def _join(self, client_reader, client_writer):
        if self.is_down:
            client_writer.transport.abort()
            return
        await asyncio.sleep(self.opening_delay)
        try:
            server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
        except OSError:
            client_writer.transport.abort()
            return
        self._writers |= {client_writer, server_writer}
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._carry(client_reader, server_writer, "swallow_requests"),
                self._carry(server_reader, client_writer, "swallow_replies"),
            )
        self._writers -= {client_writer, server_writer}

    async def _carry(self, reader, writer, swallow):
        loop, queue, swallowed = asyncio.get_running_loop(), asyncio.Queue(), False

        async def deliver():
            while item := await queue.get():
                await asyncio.sleep(item[0] - loop.time())
                if not writer.is_closing():
                    writer.write(item[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65_536):
                swallowed = swallowed or getattr(self, swallow)  # a stream with a hole in it is no use after
                if not swallowed:
                    queue.put_nowait((loop.time() + self.delay, self.rewrite(data)))
        queue.put_nowait(None)
        await delivering
