"""Lines from standard input, without blocking the event loop."""

import asyncio
import os
import sys
import threading
from contextlib import suppress
from functools import cache

from crescent_cli.options import options
from crescent_cli.show.text import safe

LONGEST_LINE = 65_536


class Lines:
    def __init__(self) -> None:
        self._ended = False
        self._queue: asyncio.Queue[str | None] = asyncio.Queue()
        threading.Thread(target=self._read, args=(asyncio.get_running_loop(),), daemon=True).start()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        # Not sys.stdin, whose lock this thread would still hold when the interpreter exits.
        encoding = "utf-8-sig" if "utf" in sys.stdin.encoding.lower() else sys.stdin.encoding
        with suppress(RuntimeError), open(os.dup(0), encoding=encoding, errors="replace") as stdin:
            while line := stdin.readline(LONGEST_LINE):
                loop.call_soon_threadsafe(self._queue.put_nowait, line.strip())
            loop.call_soon_threadsafe(self._end)

    def _end(self) -> None:
        self._ended = True
        self._queue.put_nowait(None)

    @property
    def more_waiting(self) -> bool:
        return self._queue.qsize() > self._ended

    def put(self, line: str) -> None:
        self._queue.put_nowait(line)

    async def next(self) -> str | None:
        """None once the input has ended."""
        if (line := await self._queue.get()) is None:
            self._queue.put_nowait(None)
        return line


@cache
def lines() -> Lines:
    return Lines()


async def ask(question: str) -> str | None:
    print(safe(question), end=" ", file=sys.stderr, flush=True)
    if not options.full_screen:
        return await lines().next()
    # One read and no more: a reader left running would steal keys from the screen that follows.
    loop = asyncio.get_running_loop()
    typed: asyncio.Future[bytes] = loop.create_future()
    threading.Thread(
        target=lambda: loop.call_soon_threadsafe(typed.set_result, os.read(0, LONGEST_LINE)), daemon=True
    ).start()
    return (await typed).decode(sys.stdin.encoding, "replace").strip() if await typed else None
