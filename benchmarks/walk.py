"""The walker, for 100,000 steps on each store.

WALK_STEPS gives another number, and WALK_SEED the first world's seed. Each store has a process of its own.
"""

import asyncio
import gc
import os
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from multiprocessing import get_context

import uvloop

from benchmarks.tools.measure import STORES, header, row
from tests.support.programs import Redis
from tests.walker.walk import Failure, walk

STEPS, SEED = int(os.environ.get("WALK_STEPS", 100_000)), int(os.environ.get("WALK_SEED", 1000))


def walk_on(store, folder):
    folder.mkdir()
    gc.freeze()
    gc.set_threshold(20_000)
    with Redis(folder, durable=False) if store == "Redis" else nullcontext() as redis:
        began = time.monotonic()
        done = uvloop.run(walk(folder, redis, SEED, lambda done: done.steps >= STEPS))
    titles, never = done.champions.total(), ", ".join(done.never_succeeded()) or "None"
    return store, done.steps, done.worlds, done.races, titles, never, done.steps / (time.monotonic() - began)


async def run(folder):
    header("Store", "Steps", "Worlds", "Races", "Tournaments won", "Never succeeded", "Steps a second")
    with ProcessPoolExecutor(len(STORES), get_context("spawn")) as pool:
        walks = [asyncio.wrap_future(pool.submit(walk_on, store, folder / store)) for store in STORES]
        for ended in asyncio.as_completed(walks):
            try:
                row(*await ended)
            except Failure as failure:
                print(failure, flush=True)  # now, since the other store may go on for long
                raise
