"""Where a game was lost, as far as the solver can tell."""

from collections.abc import Callable
from typing import NamedTuple

from crescent_shared.game.record import Record
from crescent_shared.solver.search import solve


class Review(NamedTuple):
    after_move: int  # the last position from which a win was found
    line: list[str]


def review(record: Record, seconds: float, progress: Callable[[int], None] | None = None) -> Review | None:
    """By bisection, with `seconds` for each position tried. None if no win is found even from the start."""
    games = list(record.games())
    best, low, high, probe = None, 0, len(games) - 1, len(games) - 1
    while low <= high:
        if progress:
            progress(probe)
        solution = solve(games[probe], seconds)
        if solution.solved:
            best, low = Review(probe, solution.moves), probe + 1
        else:
            high = probe - 1
        probe = (low + high) // 2
    return best
