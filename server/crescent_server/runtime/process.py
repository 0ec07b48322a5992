"""Settings of the whole process that keep a large server responsive."""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Sized
from contextlib import suppress

YOUNG_SECONDS = 0.1
QUICK_BLOCKS = 75_000  # a heap that is walked in well under 50 ms
GROWTH, RUNAWAY_GROWTH = 1.5, 4
ORDINARY_BLOCKS = 300_000  # a tournament of 500 needs three times this, and none of it is garbage
BLOCKS_A_CONNECTION = 120  # measured, for a racer with its share of a room
BLOCKS_A_LOG = 200  # measured, for a tournament's room of two
LARGE_BYTES = 2**20
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # glibc's malloc.h


def tune() -> None:
    # The SQLite thread needs the interpreter lock several times a commit, and waits this long each time.
    sys.setswitchinterval(0.0002)
    _give_large_blocks_back()
    with suppress(ImportError, ValueError, OSError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (65_536 if most == resource.RLIM_INFINITY else most, most))


def _give_large_blocks_back() -> None:
    """Left alone, glibc comes to keep them in each thread's heap, which grows as Python rebuilds its large tables."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, LARGE_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 2 * LARGE_BYTES)


async def collect_garbage(connections: Sized, logs: Sized) -> None:
    """A full collection walks every connection, which stalls a large server for most of a second.

    Connections and rooms leave no cycles behind, so collecting young objects is nearly enough. Everything is collected
    while that is quick; on a large heap, only if it has grown far beyond what the people and rooms explain.
    """
    gc.freeze()  # start-up objects never die
    gc.disable()
    frozen, last_heap = sys.getallocatedblocks(), QUICK_BLOCKS // 10
    while True:
        await asyncio.sleep(YOUNG_SECONDS)
        gc.collect(1)
        heap = sys.getallocatedblocks() - frozen
        explained = BLOCKS_A_CONNECTION * len(connections) + BLOCKS_A_LOG * len(logs)
        last_heap = min(last_heap, heap)
        is_worth_it = heap > GROWTH * last_heap and heap < QUICK_BLOCKS
        if is_worth_it or heap > RUNAWAY_GROWTH * max(last_heap, explained, ORDINARY_BLOCKS):
            gc.collect()
            last_heap = sys.getallocatedblocks() - frozen
