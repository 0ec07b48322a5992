"""Many racers on one process, and many people in one room."""

from benchmarks.load import gather_limited, hang_up, measure
from benchmarks.measure import STORES, header, our_server, resident_bytes, row
from benchmarks.racers import crowd, rooms_of_eight, start_race

SECONDS = 60


async def many_rooms(folder, store, size, every):
    with our_server(folder, store) as server:
        idle = resident_bytes(server)
        racers = await rooms_of_eight(server, size)
        figures = await measure([server], racers, every, SECONDS)
        each = (resident_bytes(server) - idle) / size / 1024
    hang_up(racers)
    row(size, f"{every} s", store, figures.p50_ms, figures.p99_ms, each, figures.server_us, figures.unanswered)


async def one_room(folder, store, size):
    with our_server(folder, store) as server:
        racers, watchers = await crowd(server, size), await crowd(server, size)
        code = await start_race(racers)
        await gather_limited(watcher.ask("watch", room=code) for watcher in watchers)
        figures = await measure([server], racers, 1, SECONDS // 2, watchers)
    hang_up(racers + watchers)
    row(f"{size} + {size}", store, figures.p50_ms, figures.p99_ms, figures.bytes_a_second, figures.unanswered)


async def run(folder):
    header("Racers", "A move every", "Store", "p50 ms", "p99 ms", "KiB a racer", "CPU µs a move", "Unanswered")
    for size, every in ((1000, 1), (10_000, 3)):
        for store in STORES:
            await many_rooms(folder, store, size, every)
    header("Racers + spectators", "Store", "p50 ms", "p99 ms", "Bytes/s to each client", "Unanswered")
    for size in (50, 500):
        for store in STORES:
            await one_room(folder, store, size)
