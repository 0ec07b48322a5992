"""The fault test, at length."""

import asyncio
import sys

from benchmarks.measure import header, row
from tests.support.faults import Storm

FAULTS, SEED = 1000, 7
PROGRAMS = {"redis-server": "Redis, three nodes", "sqlite": "SQLite"}


async def run(folder):
    storms = await asyncio.gather(*(Storm(folder / program, SEED, program).run(FAULTS) for program in PROGRAMS))
    if problems := [problem for storm in storms for problem in storm.problems]:
        sys.exit("\n".join(problems))
    header("Store", "Faults", "Races", "Tournaments", "Moves", "Most charged for an outage, ms")
    for title, storm in zip(PROGRAMS.values(), storms, strict=True):
        row(title, storm.faults.total(), storm.races, storm.tournaments, storm.moves, storm.worst_charge_ms)
