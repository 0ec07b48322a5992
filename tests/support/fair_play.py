"""Races in which the clock is moved on, so that a line takes a person's time and no test waits for it."""

from crescent_server.race.doubts import AT_ONCE_MS
from crescent_shared.game.places import goes_home
from crescent_shared.solver.search import solve_by_work
from tests.support.lines import line_to


async def pass_time(site, seconds):
    """Of service time, on SQLite."""
    store = site.store
    await store._run(lambda: store._db.execute("UPDATE clock SET service = service + ?", (seconds * 1000,)).close())


def solvers_line(game):
    return solve_by_work(game, 4).moves


def long_line(game):
    """Long enough to be judged. Its last move sends no card home, so none of it can be auto-collect."""
    line = line_to(game, 24)
    return [*line, next(move for move in game.play_all(line).legal_moves() if not goes_home(move))]


async def play_out(site, *runs):
    """Each run is a peer and its moves, or how many cards it brings home. None is a walkover. Gives the result."""
    await pass_time(site, 4 * AT_ONCE_MS // 1000)
    for peer, moves in runs:
        await peer.play(line_to(peer.game, moves) if isinstance(moves, int) else moves)
    for peer, _ in runs:
        await peer.ask("stop")
    return await runs[0][0].next("result", race=runs[0][0].race)
