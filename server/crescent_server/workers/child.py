"""A child process that does one job at a time. It also ends by itself when the server dies."""

import asyncio
import json
import sys
from contextlib import suppress
from typing import Any

JOB_SECONDS = 300


class ChildFailed(Exception):
    """It could not start, died, or took too long."""


class Child:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: asyncio.subprocess.Process | None = None
        self._killed: asyncio.subprocess.Process | None = None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def ask(self, job: str, arguments: dict[str, Any]) -> Any:
        """Starts the process if need be."""
        try:
            async with asyncio.timeout(JOB_SECONDS):
                process = self._process = self._process or await self._spawn()
                assert process.stdin is not None and process.stdout is not None
                process.stdin.write(json.dumps([job, arguments]).encode() + b"\n")
                return json.loads(await process.stdout.readline())
        except BaseException as error:
            self.stop()  # its next answer would belong to this job
            if isinstance(error, Exception):
                raise ChildFailed(repr(error)) from error
            raise

    async def _spawn(self) -> asyncio.subprocess.Process:
        command, pipe = [sys.executable, "-P", "-m", "crescent_server.workers.jobs"], asyncio.subprocess.PIPE
        return await asyncio.create_subprocess_exec(*command, str(self._niceness), stdin=pipe, stdout=pipe, limit=2**24)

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
