"""Cards home over time, for every player."""

from bisect import bisect_right
from collections.abc import Sequence
from math import ceil

from crescent_shared.figures import clock

MARKS = "123456789"
AXIS = 4


def chart_lines(
    curves: Sequence[Sequence[tuple[int, int]]], width: int, height: int, cursor_ms: int | None = None
) -> list[str]:
    """Each curve is drawn with its number. The first lies on top."""
    columns, rows = max(10, width - AXIS), max(2, height - 1)
    end = max([1000, *(curve[-1][0] for curve in curves if curve)])
    grid = [[" "] * columns for _ in range(rows)]
    if cursor_ms is not None:
        for row in grid:
            row[min(cursor_ms, end) * (columns - 1) // end] = "│"
    for mark, curve in reversed(list(zip(MARKS, curves, strict=False))):
        times = [time for time, _home in curve]
        last_column = ceil(times[-1] * (columns - 1) / end) if times else -1
        for column in range(last_column + 1):
            points_before = bisect_right(times, column * end // (columns - 1))
            home = curve[points_before - 1][1] if points_before else 0
            grid[rows - 1 - round(home * (rows - 1) / 96)][column] = mark
    labels = {0: "96", rows - 1: "0"}
    lines = [f"{labels.get(index, ''):>2} ┤" + "".join(row) for index, row in enumerate(grid)]
    return [*lines, " " * AXIS + "0:00" + clock(end).rjust(columns - 4)]
