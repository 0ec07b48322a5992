"""Signals in an event loop, on every system."""

import asyncio
import signal
from collections.abc import Callable


def on_signal(number: signal.Signals, callback: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    try:
        loop.add_signal_handler(number, callback)
    except NotImplementedError:  # the loop on Windows has no handlers of its own
        signal.signal(number, lambda _number, _frame: loop.is_closed() or loop.call_soon_threadsafe(callback))
