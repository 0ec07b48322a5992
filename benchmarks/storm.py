"""The fault test, at length."""

import asyncio
import sys

from benchmarks.tools.measure import header, row
from tests.support.storm.faults import Storm

FAULTS, SEED = 1000, 7
PROGRAMS = {"redis-server": "Redis, three nodes", "sqlite": "SQLite"}
FIGURES = {
    "Faults": lambda storm: storm.faults.total(),
    "Races": lambda storm: storm.races,
    "Of those, from the queue": lambda storm: storm.quick_races,
    "Tournaments": lambda storm: storm.tournaments,
    "Leagues": lambda storm: len(storm.leagues.finished),
    "League attempts": lambda storm: storm.leagues.attempts,
    "Of those, cut or missed at a deadline": lambda storm: storm.leagues.missed,
    "Moves": lambda storm: storm.moves,
    "Most charged for an outage, ms": lambda storm: storm.worst_charge_ms,
}


async def run(folder):
    storms = await asyncio.gather(*(Storm(folder / program, SEED, program).run(FAULTS) for program in PROGRAMS))
    if problems := [problem for storm in storms for problem in storm.problems]:
        sys.exit("\n".join(problems))
    header("Store", *FIGURES)
    for title, storm in zip(PROGRAMS.values(), storms, strict=True):
        row(title, *(figure(storm) for figure in FIGURES.values()))
