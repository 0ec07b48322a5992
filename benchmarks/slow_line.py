"""What a slow line adds to the time of the same 200 moves."""

import asyncio

from benchmarks.tools.load import LINE
from benchmarks.tools.measure import header, our_server, row
from crescent_cli.connection import Connection
from tests.support.lines import SEED
from tests.support.proxy import Proxy

MOVES, EVERY = 200, 0.05


async def time_of_last_move(server, round_trip_ms):
    async with (
        Proxy(server.port, round_trip_ms / 2000) as proxy,
        Connection(proxy.url, name=f"P{round_trip_ms}") as ann,
    ):
        await ann.request("create", settings={"seed": SEED, "countdown": 1})
        await ann.request("start")
        await ann.until(lambda: ann.playing)
        for number, move in enumerate(LINE[:MOVES]):
            asyncio.get_running_loop().call_later(number * EVERY, ann.play, move)
        await ann.until(lambda: ann.run.seq == MOVES)
        await ann.request("stop")
        result = await ann.until(lambda: ann.result)
        return (await ann.request("record", race=result.race, player=ann.player.id)).record["times"][-1]


async def run(folder):
    header("Round trip, ms", "Time of move 200, ms")
    with our_server(folder, "SQLite") as server:
        for round_trip_ms in (20, 300):
            row(round_trip_ms, await time_of_last_move(server, round_trip_ms))
