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
BLOCKS_A_CONNECTION = 120  # measured, for a racer with its share of a room
BLOCKS_A_LOG = 200  # measured, for a tournament's room of two


def tune() -> None:
    # The SQLite thread needs the interpreter lock several times a commit, and waits this long each time.
    sys.setswitchinterval(0.0002)
    with suppress(ImportError, ValueError, OSError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (65_536 if most == resource.RLIM_INFINITY else most, most))


async def collect_garbage(connections: Sized, logs: Sized) -> None:
    """Python's own schedule stalls a large server again and again, since a full collection walks every connection.

    So young objects are collected often. Everything is collected only when half the people have left, or when the
    heap has grown by more than newcomers and new rooms explain.
    """
    gc.freeze()  # start-up objects never die
    gc.disable()
    blocks, counted_people, counted_logs, peak = sys.getallocatedblocks(), 0, 0, 0
    for turn in count():
        await asyncio.sleep(YOUNG_SECONDS)
        gc.collect(0)
        people = len(connections)
        peak = max(peak, people)
        newcomers, new_logs = max(0, people - counted_people), max(0, len(logs) - counted_logs)
        expected = blocks + BLOCKS_A_CONNECTION * newcomers + BLOCKS_A_LOG * new_logs
        if turn % YOUNG_BETWEEN_CHECKS == 0 and (2 * people < peak or sys.getallocatedblocks() > GROWTH * expected):
            gc.collect()
            blocks, counted_people, counted_logs, peak = sys.getallocatedblocks(), people, len(logs), people
