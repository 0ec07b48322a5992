"""Whether a run follows this solver's own line for longer than chance allows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from crescent_shared.game.course import standing_moves
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.record import Record
from crescent_shared.solver.search import NEAR_TARGET, solve_by_work

# After how many moves of their own a player may have asked, and the seconds of work spent on each guess.
ASKED_AFTER = {0: 4.0, 1: 0.1, 10: 0.1, 30: 0.1}
ALSO_IN_A_SHORT_RACE = dict.fromkeys((2, 3, 4, 5), 0.1)  # where a search costs little
SAME_MOVES, SHORTEST_WHOLE_LINE = 36, 30


def follows_solver(record: Record) -> bool:
    moves = tuple(standing_moves(record.moves))
    guesses = ASKED_AFTER | (ALSO_IN_A_SHORT_RACE if record.target <= NEAR_TARGET else {})
    starts = [(replace(record, moves=moves[:made], times=None), seconds) for made, seconds in guesses.items()]
    if record.target < ALL_HOME:  # they may not have told it the target
        starts.append((replace(starts[0][0], target=ALL_HOME), 1.0))
    worth_asking = (pair for pair in starts if len(moves) - len(pair[0].moves) >= SHORTEST_WHOLE_LINE)
    return any(_is_alike(moves[len(start.moves) :], _line_from(start, seconds)) for start, seconds in worth_asking)


@lru_cache(maxsize=64)
def _line_from(start: Record, seconds: float) -> list[str]:
    """Remembered, since every run of a race has one start."""
    return solve_by_work(start.start().play_all(start.moves), seconds).moves


def _is_alike(moves: Sequence[str], line: Sequence[str]) -> bool:
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(moves, line, strict=False))))
    return same >= SAME_MOVES or same == len(line) >= SHORTEST_WHOLE_LINE
