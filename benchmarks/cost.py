"""Server CPU for each move, beside two echo servers, the least that Python could do, Colyseus and boardgame.io."""

import asyncio
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from benchmarks.tools.load import drain, gather_limited, hang_up, part_ways, play
from benchmarks.tools.measure import STORES, cpu_seconds, header, our_server, percentile, row
from benchmarks.tools.peer_clients import BoardgameIo, Colyseus, Echo, Least
from benchmarks.tools.racers import rooms_of_eight
from tests.support.lines import SEED
from tests.support.programs import Program, free_port

FOLDER = Path(__file__).with_name("peers")
REPEATS, TURNS = 3, 3
WARM_UP_SECONDS, LEAD_IN_SECONDS, TURN_SECONDS = 3, 1, 2
# Racers, moves a second, and whether they come at even intervals.
LOADS = ((400, 1000, False), (400, 2000, False), (200, 1000, True))
NODE = ["env", "NODE_ENV=production", "node"]
PEERS = {
    "Echo": (Echo, [sys.executable, FOLDER / "echo.py"]),
    "Sans-I/O echo": (Echo, [sys.executable, FOLDER / "bare_echo.py"]),
    "Least": (Least, [sys.executable, FOLDER / "least.py", SEED]),
    "Colyseus": (Colyseus, [*NODE, FOLDER / "colyseus.js"]),
    "boardgame.io": (BoardgameIo, [*NODE, FOLDER / "boardgame.js"]),
}


class Turn(NamedTuple):
    server_us: float
    redis_us: float
    waits_ms: list[float]


async def started(stack, folder, name, size):
    """The server, and its racers."""
    if name in STORES:
        server = stack.enter_context(our_server(folder, name))
        return server, await rooms_of_eight(server, size)
    (client, command), port = PEERS[name], free_port()
    server = stack.enter_context(Program(["env", "-C", folder, *command, port], port, folder / "peer.log"))
    rooms = await gather_limited((client.room(server) for _ in range(size // 8)), 10)
    return server, part_ways([racer for room in rooms for racer in room])


async def side_by_side(folder, names, size, rate, evenly):
    """New processes, which take short turns so that the machine's slow spells fall on all alike."""
    with ExitStack() as stack:
        sites, turns = {}, {name: [] for name in names}
        for name in names:
            sites[name] = _, racers = await started(stack, folder, name, size)
            await play(racers, size / rate, WARM_UP_SECONDS)
            await drain(racers)
        for _ in range(TURNS):
            for name, (server, racers) in sites.items():
                turns[name].append(await turn(server, racers, size / rate, evenly))
        for _, racers in sites.values():
            hang_up(racers)
    return turns


async def turn(server, racers, every, evenly):
    """The CPU of a stretch in the middle of steady play, and the latencies of its moves."""
    programs = [server], [redis] if (redis := getattr(server, "redis", None)) else []
    playing = asyncio.create_task(play(racers, every, LEAD_IN_SECONDS + TURN_SECONDS, evenly))
    await asyncio.sleep(LEAD_IN_SECONDS)
    for racer in racers:
        racer.latencies = []
    before = [cpu_seconds(group) for group in programs]
    await playing
    used = [cpu_seconds(group) - earlier for group, earlier in zip(programs, before, strict=True)]
    moves = sum(len(racer.latencies) for racer in racers)
    await drain(racers)
    assert not any(racer.due for racer in racers)
    return Turn(*(1e6 * cpu / moves for cpu in used), [1000 * wait for racer in racers for wait in racer.latencies])


async def run(folder):
    try:
        subprocess.run(["npm", "install", "--engine-strict", "--silent", "--no-audit"], cwd=FOLDER, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Could not install the peers. They need Node.js 22 or newer, and npm, on PATH.")
    header("Moves/s", "Server", "CPU µs a move", "× Colyseus", "Range", "Redis µs", "p50 ms", "p99 ms")
    for size, rate, evenly in LOADS:
        # boardgame.io cannot keep up with the second load, and one row says enough of it.
        names = [name for name in (*PEERS, *STORES) if name != "boardgame.io" or (size, rate, evenly) == LOADS[0]]
        runs = [await side_by_side(folder, names, size, rate, evenly) for _ in range(REPEATS)]
        costs = {name: [mean(turn.server_us for turn in run[name]) for run in runs] for name in names}
        for name in names:
            turns = [turn for run in runs for turn in run[name]]
            ratios = [own / theirs for own, theirs in zip(costs[name], costs["Colyseus"], strict=True)]
            waits = [wait for turn in turns for wait in turn.waits_ms]
            row(
                f"{rate:,}, even" if evenly else rate,
                f"Ours, {name}" if name in STORES else name,
                median(costs[name]),
                f"{median(ratios):.2f}",
                f"{min(ratios):.2f}–{max(ratios):.2f}",
                mean(turn.redis_us for turn in turns) or "",
                percentile(waits, 0.5),
                percentile(waits, 0.99),
            )
