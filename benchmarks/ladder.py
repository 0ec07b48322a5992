"""How each bot does against the one below it. Below the lowest stands a stand-in with sight 1."""

from random import Random
from statistics import mean, median

from benchmarks.modes import to_target, winnable_games
from benchmarks.tools.measure import header, row
from benchmarks.tools.stand_ins import outcome, plan_stand_in
from crescent_shared.game.modes import MODES
from crescent_shared.solver.bots import LEVELS, plan_run

DEALS = 400
RACED = ("dash", "sprint", "standard")


def plan_of(player, game, time_limit, random):
    return plan_run(game, player, time_limit, random) if player in LEVELS else plan_stand_in(game, 1, random)


def share_won(outcomes, rivals):
    return mean(own > rival for own, rival in zip(outcomes, rivals, strict=True))


async def run(_folder):
    header("Way to play", "Player", "Median home", "Games won", "Median s to a win", "Beats the row above")
    deals, random = winnable_games(MODES["standard"].rules, DEALS), Random(1)
    for mode in map(MODES.get, RACED):
        games, limit, above = [to_target(game, mode.target) for game in deals], mode.time_limit, None
        for player in ("Stand-in", *LEVELS):
            outcomes = [outcome(game, plan_of(player, game, limit, random), limit) for game in games]
            wins = [-minus_ms / 1000 for home, minus_ms in outcomes if home == mode.target]
            row(
                mode.title.render(),
                player,
                f"{median(home for home, _ in outcomes):.0f}",
                f"{len(wins) / DEALS:.0%}",
                f"{median(wins):.0f}" if wins else "-",
                f"{share_won(outcomes, above):.0%}" if above else "-",
            )
            above = outcomes
