"""Long work, done so that other players' moves are not held up."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import get_native_id
from time import monotonic
from typing import TypeVar, TypeVarTuple

log = logging.getLogger(__name__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# A move needs several turns of the loop and of the store's thread, so long work rests as long as it has run.
SLICE_SECONDS = 0.002
_unfinished: dict[asyncio.AbstractEventLoop, deque[Iterator[None]]] = {}


def _ask_late_for_the_lock() -> None:
    """A thread takes the interpreter lock from another once a timer runs out, and Linux lets its timers be late.

    Otherwise this thread would get half of the event loop's time, however busy that is.
    """
    with suppress(OSError):
        Path(f"/proc/{get_native_id()}/timerslack_ns").write_text(f"{SLICE_SECONDS * 1e9:.0f}")


# One thread, so that the event loop has one rival for the interpreter lock however much is asked.
_THREAD = ThreadPoolExecutor(1, "background", _ask_late_for_the_lock)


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
    def rest_seconds(self) -> float:
        """One step may overrun a slice. The limit is for a process that was frozen in it."""
        return min(monotonic() - self._began, 10 * SLICE_SECONDS)

    @property
    def is_over(self) -> bool:
        return monotonic() - self._began > SLICE_SECONDS

    async def give_way(self) -> None:
        if self.is_over:
            await asyncio.sleep(self.rest_seconds)
            self._began = monotonic()


def in_slices(steps: Iterator[None]) -> None:
    """For a loop outside any task. All such loops share one slice at a time, since hundreds may begin together."""
    loop = asyncio.get_running_loop()
    if loop not in _unfinished:
        _unfinished[loop] = deque()
        loop.call_soon(_run_a_slice, loop)
    _unfinished[loop].append(steps)


def in_a_slice(work: Callable[[], None]) -> None:
    """For a short job that hundreds may bring in one turn of the loop."""
    in_slices(step() for step in [work])


def _run_a_slice(loop: asyncio.AbstractEventLoop) -> None:
    line, pace = _unfinished[loop], Pace()
    while line:
        steps = line.popleft()
        try:
            if any(pace.is_over for _ in steps):
                line.append(steps)
                loop.call_later(pace.rest_seconds, _run_a_slice, loop)
                return
        except Exception:
            log.exception("Failed to finish some work in slices")
    del _unfinished[loop]
