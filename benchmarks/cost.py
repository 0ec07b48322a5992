"""Server CPU for each move, beside an echo server, Colyseus and boardgame.io."""

import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.load import Figures, gather_limited, hang_up, measure
from benchmarks.measure import STORES, header, our_server, row
from benchmarks.peer_clients import BoardgameIo, Colyseus, Echo
from benchmarks.racers import rooms_of_eight
from tests.support.programs import Program, free_port

FOLDER = Path(__file__).with_name("peers")
RACERS, SECONDS, REPEATS = 400, 10, 3
NODE = ["env", "NODE_ENV=production", "node"]
PEERS = {
    "Echo": (Echo, [sys.executable, FOLDER / "echo.py"]),
    "Colyseus": (Colyseus, [*NODE, FOLDER / "colyseus.js"]),
    "boardgame.io": (BoardgameIo, [*NODE, FOLDER / "boardgame.js"]),
}


async def once(folder, name, rate):
    if name in STORES:
        with our_server(folder, name) as server:
            racers = await rooms_of_eight(server, RACERS)
            figures = await measure([server], racers, RACERS / rate, SECONDS)
    else:
        (client, command), port = PEERS[name], free_port()
        with Program([*command, port], port, folder / "peer.log") as server:
            rooms = await gather_limited((client.room(server) for _ in range(RACERS // 8)), 10)
            racers = [racer for room in rooms for racer in room]
            figures = await measure([server], racers, RACERS / rate, SECONDS)
    hang_up(racers)
    return figures


async def run(folder):
    try:
        subprocess.run(["npm", "install", "--engine-strict", "--silent", "--no-audit"], cwd=FOLDER, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Could not install the peers. They need Node.js 22 or newer, and npm, on PATH.")
    names = ("Echo", *STORES, "Colyseus", "boardgame.io")
    header("Moves/s", "Server", "CPU µs a move", "Range", "× echo", "Redis µs", "p50 ms", "p99 ms", "Unanswered")
    for rate in (1000, 2000):
        # Taken in turn, so that a slow minute of the machine falls on all alike.
        rounds = [{name: await once(folder, name, rate) for name in names} for _ in range(REPEATS)]
        middle = {name: Figures(*map(median, zip(*(each[name] for each in rounds), strict=True))) for name in names}
        for name, figures in middle.items():
            costs = [each[name].server_us for each in rounds]
            row(
                rate,
                f"Ours, {name}" if name in STORES else name,
                figures.server_us,
                f"{min(costs):.0f}–{max(costs):.0f}",
                figures.server_us / middle["Echo"].server_us,
                figures.redis_us or "",
                figures.p50_ms,
                figures.p99_ms,
                figures.unanswered,
            )
