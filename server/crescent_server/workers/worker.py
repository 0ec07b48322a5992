"""Work that would hold up the event loop: a bounded, fair queue in front of a child process."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from crescent_server.workers.child import Child, ChildFailed
from crescent_shared.codes import Code
from crescent_shared.language import Refusal

log = logging.getLogger(__name__)
IDLE_SECONDS = 60
BACKGROUND_NICENESS = 19
JOBS_A_PLAYER = 8  # a room's seven bots, and its deal


def busy() -> Refusal:
    return Refusal(Code.LIMIT, "The server is busy. Try again later.")


def _solver_busy() -> Refusal:
    return Refusal(Code.LIMIT, "The server's solver is busy or turned off. Try again later.")


@dataclass(eq=False)
class _Job:
    player: str | None  # None for the server's own work
    name: str
    arguments: dict[str, Any]
    answer: "asyncio.Future[Any]"


class Worker:
    """Players take turns, however many jobs each has. A job whose caller is cancelled is dropped."""

    def __init__(
        self,
        queue_limit: int,
        *,
        background: bool = False,
        long_jobs: bool = False,
        when_busy: Callable[[], Refusal] = _solver_busy,
    ) -> None:
        """Nobody may wait for a `background` worker: its process has the lowest priority, and ends when it is idle.

        With `long_jobs`, dropping the job in hand is worth a new process.
        """
        self.child = Child(BACKGROUND_NICENESS if background else 0)
        self._queue_limit, self._background, self._long_jobs = queue_limit, background, long_jobs
        self._when_busy = when_busy
        self._jobs: list[_Job] = []  # in order of arrival, with the one in hand
        self._last_turn: dict[str | None, int] = {}
        self._turns = count(1)
        self._working: asyncio.Task[None] | None = None
        self._in_hand: tuple[_Job, asyncio.Task[None]] | None = None
        self._retiring: asyncio.TimerHandle | None = None

    def has_space_for(self, player: str | None) -> bool:
        own = sum(1 for job in self._jobs if job.player == player)
        return len(self._jobs) < self._queue_limit and own < JOBS_A_PLAYER

    def require_space_for(self, player: str | None) -> None:
        if not self.has_space_for(player):
            raise self._when_busy()

    async def run(self, player: str | None, name: str, /, **arguments: Any) -> Any:
        self.require_space_for(player)
        job = _Job(player, name, arguments, asyncio.get_running_loop().create_future())
        self._jobs.append(job)
        self._last_turn.setdefault(player, next(self._turns))
        self._working = self._working or asyncio.create_task(self._work())
        try:
            return await job.answer
        finally:
            self._jobs.remove(job)
            if all(other.player != player for other in self._jobs):
                self._last_turn.pop(player, None)
            if self._long_jobs and self._in_hand and self._in_hand[0] is job:
                self._in_hand[1].cancel()

    def _next_job(self) -> _Job | None:
        wanted = (job for job in self._jobs if not job.answer.done())
        return min(wanted, key=lambda job: self._last_turn[job.player], default=None)

    async def _work(self) -> None:
        if self._retiring:
            self._retiring.cancel()
        while job := self._next_job():
            self._last_turn[job.player] = next(self._turns)
            self._in_hand = job, asyncio.create_task(self._do(job))
            await asyncio.wait([self._in_hand[1]])
            if self._in_hand[1].cancelled():  # its process went with it, and the next player should not wait for one
                with suppress(ChildFailed):
                    await self.child.ask("load", {})
        self._working = self._in_hand = None
        if self._background:
            self._retiring = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.child.stop)

    async def _do(self, job: _Job) -> None:
        for _ in range(2):  # the process may have died while it was idle
            try:
                answer = await self.child.ask(job.name, job.arguments)
            except ChildFailed as failure:
                log.warning("A worker process failed at a %s job: %s", job.name, failure)
            else:
                if not job.answer.done():
                    job.answer.set_result(answer)
                return
        if not job.answer.done():
            job.answer.set_exception(self._when_busy())

    async def close(self) -> None:
        tasks = [self._working, self._in_hand[1]] if self._working and self._in_hand else []
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.child.close()
