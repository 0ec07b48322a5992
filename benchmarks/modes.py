"""How often stand-ins for people win each way to play."""

from itertools import count, islice
from random import Random
from statistics import median

from benchmarks.tools.measure import header, row
from benchmarks.tools.stand_ins import MS_A_MOVE, outcome, plan_stand_in
from crescent_server.workers.dealer import SECONDS_A_DEAL
from crescent_shared.game.modes import MODES
from crescent_shared.game.referee import Game
from crescent_shared.solver.search import solve_by_work

DEALS = 400
SIGHTS = (1, 2, 4)
BRISK_MS = 3000  # pace decides a Dash, so it has a second row


def winnable_games(rules, number):
    """As the server chooses them."""
    games = (Game.from_seed(str(seed), rules) for seed in count(1))
    return list(islice((game for game in games if solve_by_work(game, SECONDS_A_DEAL, shorten=False).solved), number))


def to_target(game, target):
    return Game(game.rules, game.position, target=target)


async def run(_folder):
    header("Way to play", "Seconds a move", *(f"Sight {sight}: won, median home" for sight in SIGHTS))
    deals = {rules: winnable_games(rules, DEALS) for rules in {mode.rules for mode in MODES.values()}}
    for mode, ms_a_move in [*((mode, MS_A_MOVE) for mode in MODES.values()), (MODES["dash"], BRISK_MS)]:
        cells, games = [], [to_target(game, mode.target) for game in deals[mode.rules]]
        for sight in SIGHTS:
            random = Random(sight)
            homes = [outcome(game, plan_stand_in(game, sight, random, ms_a_move), mode.time_limit)[0] for game in games]
            cells.append(f"{homes.count(mode.target) / DEALS:.0%}, {median(homes):.0f}")
        row(mode.title.render(), ms_a_move // 1000, *cells)
