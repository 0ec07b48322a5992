"""The longest wait for an acknowledgement when one of three nodes behind nginx goes away."""

import asyncio
from contextlib import AsyncExitStack
from time import perf_counter

from benchmarks.tools.load import LINE
from benchmarks.tools.measure import header, row
from crescent_cli.connection import Connection
from tests.support.lines import SEED
from tests.support.programs import Nginx, Redis, Server

PLAYERS, REPEATS, SECONDS = 30, 5, 8


async def longest_wait(url, name, stop):
    async with Connection(url, name=name) as player:
        await player.request("create", settings={"seed": SEED, "countdown": 0})
        await player.request("start")
        await player.until(lambda: player.playing)
        waits = []
        for move in LINE:
            began = perf_counter()
            player.play(move)
            await player.flush()
            waits.append(perf_counter() - began)
            if stop.is_set():
                return max(waits)
            await asyncio.sleep(0.1)


async def once(folder, fault):
    async with AsyncExitStack() as stack:
        redis = stack.enter_context(Redis(folder))
        nodes = [stack.enter_context(Server(folder, redis)) for _ in range(3)]
        nginx, stop = stack.enter_context(Nginx(folder, nodes)), asyncio.Event()
        waits = asyncio.gather(*(longest_wait(nginx.url, f"P{number}", stop) for number in range(PLAYERS)))
        await asyncio.sleep(2)
        await asyncio.to_thread(getattr(nodes[0], fault))
        await asyncio.sleep(SECONDS)
        stop.set()
        return max(await waits)


async def run(folder):
    header("The node is", "Longest wait, s")
    for fault, title in (("terminate", "stopped (SIGTERM)"), ("kill", "killed"), ("freeze", "frozen (SIGSTOP)")):
        row(title, max([await once(folder / f"{fault}-{number}", fault) for number in range(REPEATS)]))
