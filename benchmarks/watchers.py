"""500 watchers of open boards, and what they cost the races in other rooms.

WATCH_SECONDS gives another length to each measurement.
"""

import asyncio
import os

from benchmarks.tools.bystanders import bystanders
from benchmarks.tools.load import gather_limited, hang_up, part_ways, play
from benchmarks.tools.measure import STORES, cpu_seconds, header, our_server, percentile, row
from benchmarks.tools.racers import Racer, crowd, start_race

RACERS, WATCHERS = 20, 500
SECONDS = int(os.environ.get("WATCH_SECONDS", 30))


class Watcher(Racer):
    boards = 0

    def hear(self, data):
        self.boards += data.startswith(b'{"type":"peek"')
        super().hear(data)

    async def look(self, code, racer):
        await self.ask("watch", room=code)
        await self.ask("course")
        await self.ask("peek", player=racer)


async def watched_race(folder, store, count):
    """They all come in mid-race, and that is measured too. Half follow the lead, and the rest choose a racer."""
    with our_server(folder, store) as server:
        racers = part_ways(await crowd(server, RACERS))
        watchers = await gather_limited(Watcher.sign_in(server) for _ in range(count))
        code = await start_race(racers, open_boards=True)
        chosen = [choice for racer in racers for choice in (None, racer.welcome["player"]["id"])]
        async with bystanders(server, every=1) as others:
            playing = asyncio.create_task(play(racers, 0.5, 3600))
            await asyncio.sleep(2)
            await others.waits()
            await gather_limited(one.look(code, chosen[index % len(chosen)]) for index, one in enumerate(watchers))
            await asyncio.sleep(1)
            coming, cpu = await others.waits(), cpu_seconds([server])
            for watcher in watchers:
                watcher.boards = watcher.received = 0
            await asyncio.sleep(SECONDS)
            waits, cpu = await others.waits(), cpu_seconds([server]) - cpu
            playing.cancel()
    hang_up(racers + watchers)
    each = [sum(getattr(one, what) for one in watchers) / (count or 1) / SECONDS for what in ("boards", "received")]
    latencies = percentile(waits, 0.5), percentile(waits, 0.99), max(waits), percentile(coming, 0.99)
    row(count, store, *latencies, *each, 100 * cpu / SECONDS)


async def run(folder):
    waits = ("Others' p50 ms", "p99 ms", "Worst", "p99 as they come")
    header("Watchers", "Store", *waits, "Boards/s to each", "Bytes/s to each", "CPU %")
    for count in (0, WATCHERS):
        for store in STORES:
            await watched_race(folder, store, count)
