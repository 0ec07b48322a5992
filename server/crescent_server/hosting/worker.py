"""A child process for work that would hold up the event loop, with a bounded queue in front of it."""

import asyncio
import json
import sys
from contextlib import suppress
from typing import Any

from crescent_shared.language import Refusal

IDLE_SECONDS = 60
JOB_SECONDS = 300


class Worker:
    """Started at the first job, and ended when idle. It also ends by itself when the server dies."""

    def __init__(self, queue_limit: int, *, low_priority: bool) -> None:
        self.waiting = 0
        self._queue_limit, self._low_priority = queue_limit, low_priority
        self._turn = asyncio.Lock()
        self._process: asyncio.subprocess.Process | None = None
        self._retiring: asyncio.TimerHandle | None = None
        self._killed: asyncio.subprocess.Process | None = None

    def require_space(self) -> None:
        if self.waiting >= self._queue_limit:
            raise Refusal("limit", "The server's solver is busy or turned off. Try again later.")

    async def run(self, job: str, **arguments: Any) -> Any:
        self.require_space()
        self.waiting += 1
        try:
            async with self._turn:
                return await self._exchange(json.dumps([job, arguments]).encode() + b"\n")
        finally:
            self.waiting -= 1

    async def _exchange(self, request: bytes) -> Any:
        if self._retiring:
            self._retiring.cancel()
        try:
            async with asyncio.timeout(JOB_SECONDS):
                process = self._process = self._process or await self._spawn()
                assert process.stdin is not None and process.stdout is not None
                process.stdin.write(request)
                answer = json.loads(await process.stdout.readline())
        except BaseException:
            self.stop()  # its next answer would belong to this job
            raise
        self._retiring = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.stop)
        return answer

    async def _spawn(self) -> asyncio.subprocess.Process:
        arguments = ["-P", "-m", "crescent_server.hosting.jobs", *["--low-priority"] * self._low_priority]
        pipe = asyncio.subprocess.PIPE
        return await asyncio.create_subprocess_exec(sys.executable, *arguments, stdin=pipe, stdout=pipe, limit=2**24)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            self._killed = process
            with suppress(ProcessLookupError):
                process.kill()

    async def close(self) -> None:
        self.stop()
        if self._killed:
            await self._killed.wait()
