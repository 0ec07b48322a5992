"""Takes waiting and chance out of a real server, so that a seed gives the same walk however busy the machine is."""

import asyncio
import sys
from asyncio.subprocess import PIPE
from concurrent.futures import Executor, Future
from contextlib import ExitStack, asynccontextmanager
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from crescent_server.engine.committer import TICK_SECONDS
from crescent_server.modes.daily import services as daily
from crescent_server.workers.child import Child

_TICK = float(TICK_SECONDS)  # told from any other second by its identity
_TICKING = ("engine.committer", "hosting.node", "hosting.bulletin", "players.hosted")
_TURN = 0.001  # of the queue; likewise
_real_sleep = asyncio.sleep


class Metronome:
    """What a node does once a second, it does at each `beat` instead."""

    def __init__(self):
        self.turns_of_queue, self._asleep = 0, {}
        self._dozed_off = asyncio.Event()

    async def sleep(self, seconds, result=None):
        self.turns_of_queue += seconds is _TURN
        if seconds is not _TICK:
            return await _real_sleep(seconds, result)
        task = asyncio.current_task()
        self._asleep[task] = asyncio.get_running_loop().create_future()
        self._dozed_off.set()
        try:
            await self._asleep[task]
        finally:
            self._asleep.pop(task, None)

    async def beat(self):
        """One loop after another, each until it sleeps again."""
        for task in list(self._asleep):
            self._asleep.pop(task).set_result(None)
            while task not in self._asleep:
                self._dozed_off.clear()
                await self._dozed_off.wait()


class Secrets(Random):
    def token_hex(self, size):
        return self.randbytes(size).hex()


class _SeededChild(Child):
    """Its bots make the same plan each time."""

    async def _spawn(self):
        jobs = "import random; from crescent_server.workers import jobs"
        program = f"{jobs}; jobs.Random = lambda: random.Random(0); jobs.main()"
        return await asyncio.create_subprocess_exec(
            sys.executable, "-c", program, "0", stdin=PIPE, stdout=PIPE, limit=2**24
        )


class SharedChild:
    """One worker process for every node of a walk, since starting one takes as long as a hundred steps."""

    def __init__(self):
        self.child, self._turn = _SeededChild(0), asyncio.Lock()

    async def _ask_in_turn(self, job, arguments):
        async with self._turn:
            return await self.child.ask(job, arguments)

    async def ask(self, job, arguments):
        return await asyncio.shield(self._ask_in_turn(job, arguments))

    def stop(self):
        pass

    async def close(self):
        pass


class InlineJobs:
    """SQLite's statements, without a thread. Waking one takes longer than most of them."""

    def __init__(self, _name):
        pass

    async def run(self, job, first=False):
        await _real_sleep(0)
        return job()

    def stop(self):
        pass


class InlineExecutor(Executor):
    def submit(self, work, *arguments):
        done = Future()
        done.set_result(work(*arguments))
        return done


class Hurry:
    def __init__(self):
        self.metronome, self.secrets, self.worker = Metronome(), Secrets(), SharedChild()


@asynccontextmanager
async def hurrying():
    hurry = Hurry()
    replaced = {
        **{f"{loop}.TICK_SECONDS": _TICK for loop in _TICKING},
        # Every gap between writes is then an outage, so service time stands until the walker moves it.
        "store.interface.OUTAGE_MS": -1,
        "store.sqlite.batches.OUTAGE_MS": -1,
        "store.sqlite.store.JobThread": InlineJobs,
        "runtime.pacing._THREAD": InlineExecutor(),
        "runtime.pacing.SLICE_SECONDS": 3600,
        "tournaments.hosted.followers.asyncio": SimpleNamespace(sleep=lambda _seconds: _real_sleep(0)),
        "modes.quick.hosted.TURN_SECONDS": _TURN,
        "workers.worker.Child": lambda _niceness: hurry.worker,
        "rooms.services.entrance.COUNTDOWN": 0,
        "modes.daily.services.SETTINGS": daily.SETTINGS.model_copy(update={"countdown": 0}),
        "randomness.secrets": hurry.secrets,
    }
    with ExitStack() as stack:
        stack.enter_context(patch("asyncio.sleep", hurry.metronome.sleep))
        for name, value in replaced.items():
            stack.enter_context(patch(f"crescent_server.{name}", value))
        try:
            yield hurry
        finally:
            await hurry.worker.child.close()
