"""How long the disk itself keeps a writer waiting. No durable move can be answered sooner."""

import multiprocessing
import os
import tempfile
import time
from contextlib import contextmanager

EVERY_SECONDS = 0.05


def _keep_syncing(folder, slowest_ms):
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        while True:
            time.sleep(EVERY_SECONDS)
            began = time.perf_counter()
            file.write(b"x" * 100)
            os.fdatasync(file)
            slowest_ms.value = max(slowest_ms.value, 1000 * (time.perf_counter() - began))


@contextmanager
def slowest_sync(folder):
    """Its `value` is in milliseconds. A process of its own shares nothing with the server but the disk."""
    context = multiprocessing.get_context("spawn")
    slowest_ms = context.RawValue("d")
    writer = context.Process(target=_keep_syncing, args=(folder, slowest_ms))
    writer.start()
    try:
        yield slowest_ms
    finally:
        writer.kill()
        writer.join()
