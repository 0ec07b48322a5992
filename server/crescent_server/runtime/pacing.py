"""Long work, done so that other players' moves are not held up."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# A move needs several turns of the loop and of the store's thread, so long work rests as long as it has run.
SLICE_SECONDS = 0.002
# One thread, so that the event loop has one rival for the interpreter lock however much is asked.
_THREAD = ThreadPoolExecutor(1, "background")


async def in_background(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Nothing that `work` reads may change meanwhile."""
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work, *arguments)


async def until_woken(has_work: asyncio.Event, seconds: float) -> None:
    """By this node, or by the time for a look at what other nodes have stored."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await has_work.wait()
    has_work.clear()


class Pace:
    """For a long loop on the event loop: call `give_way` in each turn."""

    def __init__(self) -> None:
        self._began = monotonic()

    @property
    def is_over(self) -> bool:
        return monotonic() - self._began > SLICE_SECONDS

    async def give_way(self) -> None:
        if self.is_over:
            await asyncio.sleep(SLICE_SECONDS)
            self._began = monotonic()


def in_slices(steps: Iterator[None]) -> None:
    """For a long loop outside any task. The first slice is run at once."""
    pace = Pace()
    for _ in steps:
        if pace.is_over:
            asyncio.get_running_loop().call_later(SLICE_SECONDS, in_slices, steps)
            return
