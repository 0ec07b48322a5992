"""Races in other rooms, from a process of their own so that a benchmark's clients do not delay them."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from subprocess import PIPE
from time import perf_counter
from types import SimpleNamespace

from benchmarks.tools.load import play
from benchmarks.tools.racers import rooms_of_eight

COUNT = 200


class Bystanders:
    def __init__(self, process):
        self._process = process

    async def waits(self):
        """In milliseconds, for each move acknowledged since the last call."""
        self._process.stdin.write(b"\n")
        return json.loads(await self._process.stdout.readline())


@asynccontextmanager
async def bystanders(server, every):
    """Each of them moves about every so many seconds."""
    command = [sys.executable, "-m", "benchmarks.tools.bystanders", server.address, str(every)]
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, limit=2**26)
    try:
        await (others := Bystanders(process)).waits()
        yield others
    finally:
        process.kill()
        await process.wait()


async def race(address, every):
    racers = await rooms_of_eight(SimpleNamespace(address=address), COUNT)
    playing = asyncio.create_task(play(racers, every, 3600))
    while await asyncio.to_thread(sys.stdin.readline):
        assert not playing.done(), "they have run out of moves"
        # A move that is still unanswered counts with what it has waited so far.
        waits = [1000 * wait for racer in racers for wait in racer.latencies]
        waits += [1000 * (perf_counter() - due) for racer in racers for due in racer.due]
        for racer in racers:
            racer.latencies = []
        print(json.dumps(waits), flush=True)


if __name__ == "__main__":
    asyncio.run(race(sys.argv[1], float(sys.argv[2])))
