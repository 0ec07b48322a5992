"""A thread that does jobs for the event loop, one at a time. An executor costs several times as much for each."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class JobThread:
    def __init__(self, name: str) -> None:
        self._jobs: deque[tuple[Callable[[], Any], asyncio.Future[Any]]] = deque()
        self._has_job: SimpleQueue[bool] = SimpleQueue()
        self._thread = Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def run(self, job: Callable[[], T], *, first: bool = False) -> "asyncio.Future[T]":
        if not self._thread.is_alive():
            raise RuntimeError("The thread has been stopped.")
        outcome = asyncio.get_running_loop().create_future()
        (self._jobs.appendleft if first else self._jobs.append)((job, outcome))
        self._has_job.put(True)
        return outcome

    def stop(self) -> None:
        self._has_job.put(False)
        self._thread.join()

    def _work(self) -> None:
        while self._has_job.get():
            _do(*self._jobs.popleft())


def _do(job: Callable[[], T], outcome: "asyncio.Future[T]") -> None:
    result, error = None, None
    try:
        result = job()
    except Exception as raised:
        error = raised
    with suppress(RuntimeError):  # the loop has closed
        outcome.get_loop().call_soon_threadsafe(_settle, outcome, result, error)


def _settle(outcome: "asyncio.Future[Any]", result: object, error: Exception | None) -> None:
    if outcome.cancelled():
        return
    if error:
        outcome.set_exception(error)
    else:
        outcome.set_result(result)
