"""What a review has found. It can be read without the solver."""

from typing import NamedTuple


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
