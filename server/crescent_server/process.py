"""Settings of the whole process that keep a large server responsive."""

import asyncio
import gc
import sys
from collections.abc import Sized
from contextlib import suppress
from itertools import count

YOUNG_SECONDS = 0.25
YOUNG_BETWEEN_CHECKS = 8
GROWTH = 1.5
BLOCKS_A_CONNECTION = 210  # measured, for a racer with its share of a room


def tune() -> None:
    # The SQLite thread needs the interpreter lock several times a commit, and waits this long each time.
    sys.setswitchinterval(0.0002)
    with suppress(ImportError, ValueError, OSError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (65_536 if most == resource.RLIM_INFINITY else most, most))


async def collect_garbage(connections: Sized) -> None:
    """Python's own schedule stalls a large server again and again, since a full collection walks every connection.

    So young objects are collected often. Everything is collected only when half the people have left, or when the
    heap has grown by more than newcomers explain.
    """
    gc.freeze()  # start-up objects never die
    gc.disable()
    blocks, counted, peak = sys.getallocatedblocks(), 0, 0
    for turn in count():
        await asyncio.sleep(YOUNG_SECONDS)
        gc.collect(0)
        people = len(connections)
        peak, expected = max(peak, people), blocks + BLOCKS_A_CONNECTION * max(0, people - counted)
        if turn % YOUNG_BETWEEN_CHECKS == 0 and (2 * people < peak or sys.getallocatedblocks() > GROWTH * expected):
            gc.collect()
            blocks, counted, peak = sys.getallocatedblocks(), people, people
