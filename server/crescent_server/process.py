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


def tune() -> None:
    # The SQLite thread needs the interpreter lock several times a commit, and waits this long each time.
    sys.setswitchinterval(0.0002)
    with suppress(ImportError, ValueError, OSError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (65_536 if most == resource.RLIM_INFINITY else most, most))


async def collect_garbage(connections: Sized) -> None:
    """Python's own schedule stalls a large server again and again, since a full collection walks every connection.

    So young objects are collected often, and everything only when the heap has grown or half the people have left.
    """
    gc.freeze()  # start-up objects never die
    gc.disable()
    blocks, people = sys.getallocatedblocks(), 0
    for turn in count():
        await asyncio.sleep(YOUNG_SECONDS)
        gc.collect(0)
        people = max(people, len(connections))
        if turn % YOUNG_BETWEEN_CHECKS == 0 and (
            sys.getallocatedblocks() > GROWTH * blocks or 2 * len(connections) < people
        ):
            gc.collect()
            blocks, people = sys.getallocatedblocks(), len(connections)
