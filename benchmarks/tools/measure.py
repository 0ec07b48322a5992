"""Starting a server on each store, reading what it uses, and printing tables."""

import tempfile
from contextlib import ExitStack, contextmanager

import psutil

from tests.support.programs import Redis, Server

STORES = ("SQLite", "Redis")
MIB = 2**20
# Every client here has the same address.
ONE_ADDRESS = ("--connections-per-address", 10**6, "--names-per-address", 10**6)
ONE_ADDRESS += ("--games-per-address", 10**6, "--games-per-player", 10**6)


@contextmanager
def our_server(folder, store, *flags):
    """On a new, durable store."""
    assert store in STORES, store
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir=folder))
        redis = stack.enter_context(Redis(folder)) if store == "Redis" else None
        server = stack.enter_context(Server(folder, redis, *ONE_ADDRESS, *flags))
        yield server
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


def cpu_seconds(programs):
    """User and system time, of all their threads."""
    return sum(sum(psutil.Process(program.process.pid).cpu_times()[:2]) for program in programs)


def resident_bytes(program):
    return psutil.Process(program.process.pid).memory_info().rss


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def header(*titles):
    print()
    row(*titles)
    print("|" + "---|" * len(titles))


def row(*cells):
    def text(cell):
        if isinstance(cell, float):
            return f"{cell:,.{0 if cell >= 20 else 1 if cell >= 2 else 2}f}"
        return f"{cell:,}" if isinstance(cell, int) else cell

    print("| " + " | ".join(map(text, cells)) + " |", flush=True)
