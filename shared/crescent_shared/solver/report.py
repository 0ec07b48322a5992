"""What a review has found. It can be read without the solver."""

from itertools import pairwise
from typing import NamedTuple

LEAST_COST = 2
MOST_TURNING_POINTS = 3


class TurningPoint(NamedTuple):
    move: int  # counted from 1
    played: str
    better: str
    cost: int  # in cards
    line: list[str]  # how the solver goes on, from `better`


class Report(NamedTuple):
    reachable: list[int]  # the most cards home that the solver found: from the start, and after each move
    turning_points: list[TurningPoint]  # the costliest first
    progress: float  # 1 when the review is done

    @property
    def unexplained(self) -> int | None:
        """The move of the largest fall that is no turning point, though the list had room for it."""
        named = {point.move for point in self.turning_points}
        falls = {move: a - b for move, (a, b) in enumerate(pairwise(self.reachable), 1) if move not in named}
        move = max(falls, key=falls.__getitem__, default=None)
        return move if move and falls[move] >= LEAST_COST and len(named) < MOST_TURNING_POINTS else None
