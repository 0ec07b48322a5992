"""Memory after thousands of rooms have been opened, raced in and closed. CHURN_ROOMS gives the size of a step."""

import asyncio
import os
import re

from benchmarks.tools.load import drain, gather_limited, hang_up
from benchmarks.tools.measure import MIB, STORES, header, our_server, resident_bytes, row
from benchmarks.tools.racers import crowd, start_race
from tests.support.programs import free_port, http_get

ROOMS, STEPS = int(os.environ.get("CHURN_ROOMS", 5000)), 4


async def one_room(server):
    racers = await crowd(server, 2)
    await start_race(racers)
    for racer in racers:
        for _ in range(10):
            racer.move(0)
    await drain(racers)
    for racer in racers:
        await racer.ask("stop")
    hang_up(racers)


def gauge(name, metrics_port):
    return float(re.search(f"^{name} (.+)".encode(), http_get(f"http://127.0.0.1:{metrics_port}/")[2], re.M)[1])


async def until_all_have_expired(metrics_port):
    async with asyncio.timeout(120):
        while gauge("crescent_cached_logs", metrics_port):
            await asyncio.sleep(1)


def level(server, metrics_port):
    return f"{resident_bytes(server) / MIB:.1f} MiB, {gauge('crescent_heap_blocks', metrics_port):,.0f} objects"


async def run(folder):
    header("Store", "At start", *(f"After {ROOMS * step:,} rooms" for step in range(1, STEPS + 1)))
    for store in STORES:
        with our_server(folder, store, "--room-expiry", 1, "--metrics-port", port := free_port()) as server:
            levels = [level(server, port)]
            for _ in range(STEPS):
                await gather_limited((one_room(server) for _ in range(ROOMS)), 100)
                await until_all_have_expired(port)
                levels.append(level(server, port))
        row(store, *levels)
