"""Races in which the clock is moved on, so that a line takes a person's time and no test waits for it."""

from crescent_server.race.doubts import AT_ONCE_MS
from crescent_shared.solver.search import solve_by_work
from tests.support.lines import line_to


async def pass_time(site, seconds):
    """Of service time, on SQLite."""
    store = site.store
    await store._run(lambda: store._db.execute("UPDATE clock SET service = service + ?", (seconds * 1000,)).close())


def solvers_line(game):
    return solve_by_work(game, 4).moves


async def play_out(site, *runs):
    """Each run is a peer and its moves, or how many cards it brings home. None is a walkover. Gives the result."""
    await pass_time(site, 4 * AT_ONCE_MS // 1000)
    for peer, moves in runs:
        await peer.play(line_to(peer.game, moves) if isinstance(moves, int) else moves)
    for peer, _ in runs:
        await peer.ask("stop")
    return await runs[0][0].next("result", race=runs[0][0].race)
