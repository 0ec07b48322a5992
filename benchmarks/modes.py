"""How often stand-ins for people win each way to play."""

from itertools import count, islice
from random import Random
from statistics import median

from benchmarks.tools.measure import header, row
from benchmarks.tools.stand_ins import outcome, plan_stand_in
from crescent_server.workers.dealer import SECONDS_A_DEAL
from crescent_shared.game.modes import MODES
from crescent_shared.game.referee import Game
from crescent_shared.solver.search import solve_by_work

DEALS = 400
SIGHTS = (1, 2, 4)


def winnable_games(rules, number):
    """As the server chooses them."""
    games = (Game.from_seed(str(seed), rules) for seed in count(1))
    return list(islice((game for game in games if solve_by_work(game, SECONDS_A_DEAL, shorten=False).solved), number))


async def run(_folder):
    header("Way to play", *(f"Sight {sight}: won, median home" for sight in SIGHTS))
    deals = {rules: winnable_games(rules, DEALS) for rules in {mode.rules for mode in MODES.values()}}
    for mode in MODES.values():
        cells = []
        for sight in SIGHTS:
            random = Random(sight)
            homes = [
                outcome(game, plan_stand_in(game, sight, random), mode.time_limit)[0] for game in deals[mode.rules]
            ]
            cells.append(f"{homes.count(96) / DEALS:.0%}, {median(homes):.0f}")
        row(mode.title.render(), *cells)
