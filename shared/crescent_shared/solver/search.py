"""Solving a position within a budget: narrow beams first, wider ones on failure."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from crescent_shared.game.places import ENDS, MOVES, RESHUFFLE
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.referee import Game
from crescent_shared.game.rules import Rules
from crescent_shared.solver import beam
from crescent_shared.solver.shorten import shortened
from crescent_shared.solver.work import positions_in

FIRST_WIDTH, WIDEST = 30, 200_000
UNLIMITED = 2**62
NEAR_TARGET = 48  # up to here the search looks for a short line, and leaves the piles untidy
# Late in a game, a way out may be a long run of shifts that all look alike. There a wide search can afford them.
ENDGAME_HOME, PATIENT_WIDTH, ENDGAME_PATIENCE = 48, 150, 2


@dataclass(frozen=True)
class Solution:
    """Not solved means only that no win was found within the budget, never that there is none."""

    moves: list[str]  # the win, or else the line that got most cards home
    home: int
    expanded: int
    target: int

    @property
    def solved(self) -> bool:
        return self.home >= self.target


def _first_cause(error: BaseException) -> BaseException:
    return _first_cause(error.__cause__) if error.__cause__ else error


def search_once(
    game: Game, width: int, stop: beam.Array | None = None, barred: str | None = None, positions: int = UNLIMITED
) -> Solution:
    """One beam. The solver sees face-down cards, so they must be real ones."""
    position, rules = game.position.face_up(), game.rules
    row = b"".join(position.piles).ljust(beam.HEIGHTS, b"\0") + bytes(map(len, position.piles)) + position.foundations
    seen = np.zeros(1 << min(24, (width * 1000).bit_length()), np.uint64)
    try:
        line, left, expanded = beam.search(
            np.frombuffer(row, np.uint8).copy(),
            position.reshuffles,
            rules.wrap,
            rules.take_back,
            rules.transfer,
            ALL_HOME - game.target,
            game.target <= NEAR_TARGET,
            width,
            ENDGAME_PATIENCE if width >= PATIENT_WIDTH and game.home >= ENDGAME_HOME else 1,
            ENDS[barred][0] * 24 + ENDS[barred][1] if barred else -1,
            seen,
            np.zeros(1, np.uint8) if stop is None else stop,
            positions,
        )
    except SystemError as error:  # in which Numba wraps a Ctrl-C
        raise _first_cause(error) from None
    moves = [RESHUFFLE if move == beam.RESHUFFLE else MOVES[move // 24][move % 24] for move in line[::-1].tolist()]
    return Solution(moves, ALL_HOME - left, expanded, game.target)


@cache
def prepare() -> None:
    """Compile the search. That takes some seconds, once for each installation, and is outside any budget."""
    search_once(Game.from_seed("warm up", Rules(reshuffles=0)), 1)


def solve(
    game: Game, seconds: float, *, shorten: bool = True, progress: Callable[[int], None] | None = None
) -> Solution:
    """Within seconds on the clock. `progress` hears the most cards home so far, after each beam."""
    prepare()
    stop = np.full(1, seconds <= 0, np.uint8)
    alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), stop.fill, [1])
    alarm.daemon = True
    alarm.start()
    try:
        best = _widening(game, stop, UNLIMITED, progress=progress)
    finally:
        alarm.cancel()
    return _refereed(game, best, shorten)


def solve_by_work(game: Game, seconds: float, *, shorten: bool = True, barred: str | None = None) -> Solution:
    """Within seconds of work, so the answer is always the same. The line does not begin with `barred`."""
    best = _widening(game, np.zeros(1, np.uint8), positions_in(seconds), barred)
    return _refereed(game, best, shorten, barred)


def _widening(
    game: Game,
    stop: beam.Array,
    positions: int,
    barred: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> Solution:
    best, expanded, width = Solution([], game.home, 0, game.target), 0, FIRST_WIDTH
    while not best.solved and not stop[0] and expanded < positions and width <= WIDEST:
        found = search_once(game, width, stop, barred, positions - expanded)
        best, expanded = max(best, found, key=lambda solution: solution.home), expanded + found.expanded
        if progress:
            progress(best.home)
        if found.expanded < width and width >= PATIENT_WIDTH:
            break  # the beam was never full, so a wider one would see nothing new
        width = width * 5 // 2
    return replace(best, expanded=expanded)


def _refereed(game: Game, found: Solution, shorten: bool, barred: str | None = None) -> Solution:
    """Nothing is called solved on the search's word alone."""
    moves = shortened(game, found.moves) if shorten else found.moves
    if moves[:1] == [barred]:
        moves = found.moves
    return replace(found, moves=moves, home=game.play_all(moves).home)
