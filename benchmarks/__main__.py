"""`scripts/bench [NAME...]` prints the tables of docs/performance.md."""

import argparse
import os
import platform
import resource
import tempfile
from importlib import import_module
from pathlib import Path

import psutil
import uvloop

NAMES = (
    "cost",
    "commit",
    "crowds",
    "watchers",
    "cluster",
    "history",
    "leaderboard",
    "churn",
    "growth",
    "cold_start",
    "failover",
    "slow_line",
    "page",
    "page_outage",
    "tournament",
    "standings",
    "quick",
    "costly",
    "solver",
    "modes",
    "ladder",
    "review",
    "puzzles",
    "fair_play",
    "storm",
    "walk",
)


def stolen_seconds():
    return getattr(psutil.cpu_times(), "steal", 0)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Measure Crescent Race on loopback.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)}; all of them by default")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark called {', '.join(unknown)}")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(65_536, most_files % 2**63), most_files))
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in names:
        module = import_module(f"benchmarks.{name}")
        print(f"\n## {name}: {module.__doc__.splitlines()[0]}", flush=True)
        before = stolen_seconds()
        with tempfile.TemporaryDirectory() as folder:
            uvloop.run(module.run(Path(folder)))
        if (stolen := stolen_seconds() - before) >= 1:
            print(f"\nThis machine's host took its cores away for {stolen:.0f} s, which lengthens the worst waits.")


main()
