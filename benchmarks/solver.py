"""The share of deals that the solver wins, on one core."""

from math import sqrt
from statistics import median
from time import perf_counter

from benchmarks.tools.measure import header, row
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import PRESETS
from crescent_shared.solver.search import prepare, solve

SEEDS = [str(number) for number in range(1, 201)]


def wilson_interval(successes, trials, z=1.96):
    centre = (successes + z * z / 2) / (trials + z * z)
    half = z * sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return f"{100 * (centre - half):.0f}–{100 * (centre + half):.0f}%"


async def run(_folder):
    prepare()
    header("Rules", "Budget", "Solved", "95% interval", "Median seconds to a win", "Median moves")
    # The solver sees face-down cards, so `blind` would repeat `standard`.
    for preset, seconds in [("standard", 20), *((preset, 2) for preset in PRESETS if preset != "blind")]:
        wins = []
        for seed in SEEDS:
            game, began = Game.from_seed(seed, PRESETS[preset]), perf_counter()
            moves = solve(game, seconds).moves
            if game.play_all(moves).state == "won":
                wins.append((perf_counter() - began, len(moves)))
        share = f"{len(wins)} of {len(SEEDS)}"
        row(
            f"`{preset}`",
            f"{seconds} s",
            share,
            wilson_interval(len(wins), len(SEEDS)),
            *map(median, zip(*wins, strict=True)),
        )
