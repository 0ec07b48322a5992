"""How each bot does against the one below it. Below the lowest stands a stand-in with sight 1."""

from random import Random
from statistics import mean, median

from benchmarks.modes import winnable_games
from benchmarks.tools.measure import header, row
from benchmarks.tools.stand_ins import outcome, plan_stand_in
from crescent_shared.game.modes import MODES
from crescent_shared.solver.bots import LEVELS, plan_run

DEALS = 400
RACED = ("sprint", "standard")


def plan_of(player, game, time_limit, random):
    return plan_run(game, player, time_limit, random) if player in LEVELS else plan_stand_in(game, 1, random)


def share_won(outcomes, rivals):
    return mean(own > rival for own, rival in zip(outcomes, rivals, strict=True))


async def run(_folder):
    titles = [
        f"{MODES[mode].title.render()}: {what}" for mode in RACED for what in ("median home", "beats the row above")
    ]
    header("Player", *titles, "Standard: games won")
    games, random = winnable_games(MODES["standard"].rules, DEALS), Random(1)
    above = {}
    for player in ("Stand-in", *LEVELS):
        cells = []
        for mode in RACED:
            limit = MODES[mode].time_limit
            outcomes = [outcome(game, plan_of(player, game, limit, random), limit) for game in games]
            homes = [home for home, _ in outcomes]
            cells += [f"{median(homes):.0f}", f"{share_won(outcomes, above[mode]):.0%}" if mode in above else "-"]
            above[mode] = outcomes
        row(player, *cells, f"{homes.count(96) / DEALS:.0%}")
