"""The server collects garbage by its own rule, with Python's turned off."""

import asyncio
import gc
import platform
import subprocess
import sys
import weakref

import pytest

from crescent_server.runtime.process import YOUNG_SECONDS, collect_garbage
from tests.support.programs import eventually


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
async def collecting():
    task = asyncio.create_task(collect_garbage((), ()))
    await eventually(lambda: not gc.isenabled())
    yield
    task.cancel()
    gc.enable()


async def test_a_cycle_that_dies_young_is_freed():
    knot = weakref.ref(Knot())
    await eventually(lambda: knot() is None)


async def test_a_cycle_that_dies_old_is_freed_once_the_heap_has_grown():
    knots = [Knot()]
    knot = weakref.ref(knots[0])
    await eventually(lambda: any(one is knots[0] for one in gc.get_objects(2)))
    knots.clear()
    async with asyncio.timeout(30):
        while knot():
            knots += [Knot() for _ in range(2000)]
            await asyncio.sleep(YOUNG_SECONDS)


LARGE_BLOCKS = """
import psutil
from crescent_server.runtime.process import tune

tune()
before = psutil.Process().memory_info().rss
for _ in range(2):  # glibc gives the first back in any case
    block = b"x" * 2**24
    del block
print(psutil.Process().memory_info().rss - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it is glibc that would keep them")
def test_large_blocks_go_back_to_the_system():
    assert int(subprocess.check_output([sys.executable, "-c", LARGE_BLOCKS])) < 2**23
