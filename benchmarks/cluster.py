"""What a move costs Redis, with one node and with each room's players spread over three."""

import re
from contextlib import ExitStack

from benchmarks.load import gather_limited, hang_up, measure
from benchmarks.measure import ONE_ADDRESS, header, row
from benchmarks.racers import Racer, start_race
from tests.support.programs import Redis, Server

RACERS, RATE, SECONDS = 2400, 1200, 20


def used_memory(redis):
    return int(re.search(r"used_memory:(\d+)", redis.call("INFO memory"))[1])


async def run(folder):
    header("Nodes", "Moves/s", "Redis µs a move", "Redis bytes a move", "All nodes' µs a move", "p99 ms")
    for count in (1, 3):
        with ExitStack() as stack:
            redis = stack.enter_context(Redis(folder / str(count)))
            nodes = [stack.enter_context(Server(folder, redis, *ONE_ADDRESS)) for _ in range(count)]
            racers = await gather_limited(Racer.sign_in(nodes[number % count]) for number in range(RACERS))
            await gather_limited((start_race(racers[first : first + 8]) for first in range(0, RACERS, 8)), 20)
            before = used_memory(redis)
            figures = await measure(nodes, racers, RACERS / RATE, SECONDS)
            grown = (used_memory(redis) - before) / sum(racer.seq for racer in racers)
        hang_up(racers)
        row(count, RATE, figures.redis_us, grown, figures.server_us, figures.p99_ms)
