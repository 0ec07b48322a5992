"""How long a batch takes to store, beside appending its bytes to a file and syncing that."""

import os
from contextlib import ExitStack
from statistics import median
from time import perf_counter

from benchmarks.tools.measure import STORES, header, row
from crescent_server.store.choice import open_store
from crescent_server.store.interface import Append, Batch, LogWork
from tests.support.programs import Redis

BATCHES, SIZES = 500, (1, 20, 50)
BODY = '[{"kind":"moved","player":"0123456789ab","moves":["a>k"]}]'


async def times_of(store, file, size):
    """Medians in milliseconds, taken in turn. Each move is in a room of its own."""
    commits, syncs = [], []
    for version in range(BATCHES):
        work = [LogWork(f"room:{size}-{room}", version, [Append("p", "p", BODY)]) for room in range(size)]
        began = perf_counter()
        receipt = await store.commit(Batch(f"node{size}", version + 1, 0, work))
        commits.append(perf_counter() - began)
        assert all(outcome.accepted == [True] for outcome in receipt.outcomes)
        began = perf_counter()
        file.write(BODY.encode() * size)
        os.fsync(file.fileno())
        syncs.append(perf_counter() - began)
    return 1000 * median(commits), 1000 * median(syncs)


async def run(folder):
    header("Store", "Moves in a batch", "Commit ms", "Append and sync ms", "Ratio")
    for name in STORES:
        with ExitStack() as stack:
            redis = stack.enter_context(Redis(folder)) if name == "Redis" else None
            file = stack.enter_context((folder / f"{name}.bare").open("ab", buffering=0))
            store = await open_store(folder / "data", redis and redis.url, serving=True)
            for size in SIZES:
                commit, sync = await times_of(store, file, size)
                row(name, size, commit, sync, commit / sync)
            await store.close()
