"""A thread that does jobs for the event loop, one at a time. An executor costs several times as much for each."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class JobThread:
    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None] = SimpleQueue()
        self._thread = Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def run(self, job: Callable[[], T]) -> "asyncio.Future[T]":
        if not self._thread.is_alive():
            raise RuntimeError("The thread has been stopped.")
        outcome = asyncio.get_running_loop().create_future()
        self._jobs.put((job, outcome))
        return outcome

    def stop(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while waiting := self._jobs.get():
            _do(*waiting)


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
