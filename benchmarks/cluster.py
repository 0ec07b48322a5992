"""What a move costs the nodes and Redis: on one node, and on three behind nginx, with and without the room's code."""

import asyncio
import tempfile
from contextlib import ExitStack
from statistics import median

from benchmarks.tools.load import WARM_UP_SECONDS, Figures, gather_limited, hang_up, measure, part_ways
from benchmarks.tools.measure import ONE_ADDRESS, header, row
from benchmarks.tools.racers import Racer, open_room, race_in
from crescent_server.engine.logs import EVICT_SECONDS
from tests.support.programs import Nginx, Redis, Server

EVERY, SECONDS, REPEATS = 1, 10, 3
# Nodes, whether clients give the hint, racers, and --gather-ms.
SET_UPS = (
    (1, True, 1200, 20),
    (3, True, 3600, 20),
    (3, True, 1200, 20),
    (3, True, 1200, 60),
    (3, False, 1200, 20),
)


async def room_of_eight(front, hinted):
    """As real clients do: the host opens the room on any node, and connects again in the lobby."""
    creator = await Racer.sign_in(front)
    code = await open_room(creator, 8)
    hint = code if hinted else None
    host = await Racer.sign_in(front, hint, token=creator.welcome["token"])
    await host.ask("join", room=code)
    hang_up([creator])
    racers = [host, *[await Racer.sign_in(front, hint) for _ in range(7)]]
    await race_in(code, racers)
    return part_ways(racers)


async def once(folder, count, hinted, size, gather_ms):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir=folder))
        redis = stack.enter_context(Redis(folder))
        flags = (*ONE_ADDRESS, "--gather-ms", gather_ms)
        nodes = [stack.enter_context(Server(folder, redis, *flags)) for _ in range(count)]
        front = stack.enter_context(Nginx(folder, (nodes * 3)[:3]))
        rooms = await gather_limited((room_of_eight(front, hinted) for _ in range(size // 8)), 40)
        racers = [racer for room in rooms for racer in room]
        await asyncio.sleep(EVICT_SECONDS - WARM_UP_SECONDS + 1)  # the node that opened a room follows it that long
        figures = await measure(nodes, racers, EVERY, SECONDS)
    hang_up(racers)
    return figures


async def run(folder):
    rounds = [[await once(folder, *set_up) for set_up in SET_UPS] for _ in range(REPEATS)]
    header("Nodes", "Moves/s", "Hint", "Gather ms", "All nodes' µs a move", "Redis µs a move", "p99 ms", "Unanswered")
    for (count, hinted, size, gather_ms), runs in zip(SET_UPS, zip(*rounds, strict=True), strict=True):
        figures = Figures(*map(median, zip(*runs, strict=True)))
        set_up = (count, size // EVERY, "yes" if hinted else "no", gather_ms)
        row(*set_up, figures.server_us, figures.redis_us, figures.p99_ms, figures.unanswered)
