"""A crowd asks to race now, all at once, on two nodes."""

import asyncio
import json
from collections import Counter
from contextlib import ExitStack, suppress
from time import perf_counter

from benchmarks.tools.load import gather_limited, hang_up
from benchmarks.tools.measure import ONE_ADDRESS, header, percentile, row
from benchmarks.tools.racers import Racer
from crescent_shared.game.modes import MODES
from tests.support.programs import Redis, Server

PLAYERS, RUNS = 2000, 3
WATCH_SECONDS = 15


class Seeker(Racer):
    def __init__(self):
        super().__init__()
        self.rooms, self.sizes = {}, {}

    def hear(self, data):
        if data.startswith(b'{"type":"room"'):
            room = json.loads(data)
            self.rooms.setdefault(room["room"], perf_counter())
            self.sizes[room["room"]] = room["player_count"]
        super().hear(data)


async def run(folder):
    header("Run", "Players", "With exactly one room", "Rooms", "Rooms with a seat empty", "Median s", "Slowest s")
    for number in range(1, RUNS + 1):
        with ExitStack() as stack:
            redis = stack.enter_context(Redis(folder / str(number)))
            nodes = [stack.enter_context(Server(folder, redis, *ONE_ADDRESS)) for _ in range(2)]
            players = await gather_limited(Seeker.sign_in(nodes[index % 2]) for index in range(PLAYERS))
            began = perf_counter()
            await asyncio.gather(
                *(player.ask("quick", mode=[*MODES][index % 3], wait=None) for index, player in enumerate(players))
            )
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.gather(*(player.dealt.wait() for player in players)), WATCH_SECONDS)
            await asyncio.sleep(2)  # for a second room, if one were coming
            hang_up(players)
        waits = [min(player.rooms.values()) - began for player in players if player.rooms]
        seated = Counter(room for player in players for room in player.rooms)
        short = {room for player in players for room, size in player.sizes.items() if seated[room] != size}
        once = sum(len(player.rooms) == 1 for player in players)
        row(number, PLAYERS, once, len(seated), len(short), percentile(waits, 0.5), max(waits))
