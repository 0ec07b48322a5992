"""Many racers on one process, and many people in one room."""

import asyncio

from benchmarks.tools.load import WARM_UP_SECONDS, gather_limited, hang_up, measure, part_ways
from benchmarks.tools.measure import STORES, header, our_server, resident_bytes, row
from benchmarks.tools.racers import crowd, rooms_of_eight, start_race

SECONDS, LEAVING_SECONDS = 30, 10


async def many_rooms(folder, store, size, every):
    """At the end, three fifths of them leave within ten seconds while the rest play on."""
    with our_server(folder, store) as server:
        idle = resident_bytes(server)
        racers = await rooms_of_eight(server, size)
        figures = await measure([server], racers, every, SECONDS)
        each = (resident_bytes(server) - idle) / size / 1024
        staying = racers[: size * 2 // 5]
        leaving = asyncio.create_task(leave(racers[len(staying) :]))
        after = await measure([server], staying, every, LEAVING_SECONDS + 2)
        await leaving
    hang_up(staying)
    latencies = (figures.p50_ms, figures.p99_ms, figures.worst_ms, after.worst_ms)
    row(size, f"{every} s", store, *latencies, each, figures.server_us, figures.unanswered + after.unanswered)


async def leave(racers):
    await asyncio.sleep(WARM_UP_SECONDS)
    for turn in range(100):
        hang_up(racers[turn::100])
        await asyncio.sleep(LEAVING_SECONDS / 100)


async def one_room(folder, store, size):
    with our_server(folder, store) as server:
        racers, watchers = part_ways(await crowd(server, size)), await crowd(server, size)
        code = await start_race(racers)
        await gather_limited(watcher.ask("watch", room=code) for watcher in watchers)
        figures = await measure([server], racers, 1, SECONDS // 2, watchers)
    hang_up(racers + watchers)
    row(f"{size} + {size}", store, figures.p50_ms, figures.p99_ms, figures.bytes_a_second, figures.unanswered)


async def run(folder):
    waits = ("p50 ms", "p99 ms", "Worst", "Worst as most leave")
    header("Racers", "A move every", "Store", *waits, "KiB a racer", "CPU µs a move", "Unanswered")
    for size, every in ((1000, 1), *[(10_000, 3)] * 3):
        for store in STORES:
            await many_rooms(folder, store, size, every)
    header("Racers + spectators", "Store", "p50 ms", "p99 ms", "Bytes/s to each client", "Unanswered")
    for size in (50, 500):
        for store in STORES:
            await one_room(folder, store, size)
