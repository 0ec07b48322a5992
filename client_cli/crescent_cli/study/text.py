"""A review in words, and the chart of cards home over time."""

from bisect import bisect_right
from collections.abc import Sequence
from math import ceil

from crescent_cli.options import _
from crescent_cli.table.text import move_in_words
from crescent_shared.figures import clock
from crescent_shared.game.course import Parting
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.referee import Game
from crescent_shared.solver.report import Report, TurningPoint

AXIS = 4


def graph_lines(
    report: Report, games: list[Game], width: int = 72, height: int = 9, cursor: int | None = None
) -> list[str]:
    """What was home, under what could still come home. A turning point has its number below."""
    columns, rows, last = max(10, width - AXIS), max(2, height - 1), max(1, len(games) - 1)
    steps = [min(len(games) - 1, round(column * last / (columns - 1))) for column in range(columns)]
    lines, target = [], games[0].target
    for level in range(rows, 0, -1):
        least = ceil(target * (level - 0.5) / rows)
        cells = (
            "█" if games[step].home >= least else "░" if report.reachable[step] >= least else " " for step in steps
        )
        lines.append(f"{target if level == rows else '':>2} ┤" + "".join(cells))
    marks = [" "] * columns
    numbered = [(point.move - 1, str(number)) for number, point in enumerate(report.turning_points, 1)]
    for step, mark in [*([] if cursor is None else [(cursor, "↑")]), *numbered[::-1]]:
        marks[round(step * (columns - 1) / last)] = mark
    return [*lines, " 0 └" + "".join(marks)]


def legend() -> str:
    return _("█ home  ░ what the solver could still bring home, move by move")


def caveat() -> str:
    return _("These figures are what the solver found, seeing every card. They are not proofs.")


def point_words(point: TurningPoint, games: list[Game]) -> str:
    position = games[point.move - 1].position.face_up()
    return _(
        "Move {move}: {played} cost {count} cards. Better was {better}.",
        move=point.move,
        played=move_in_words(position, point.played),
        better=move_in_words(position, point.better),
        count=point.cost,
    )


def parting_words(parting: Parting, winner: str, games: list[Game]) -> str:
    position = games[parting.move - 1].position.face_up()
    return _(
        "At move {move} this game parted from that of {name}: {played} here, {theirs} there.",
        move=parting.move,
        name=winner,
        played=move_in_words(position, parting.played),
        theirs=move_in_words(position, parting.theirs),
    )


def verdict(report: Report, games: list[Game]) -> str:
    home, reachable = games[-1].home, report.reachable[-1]
    if report.progress < 1:
        return _("Reviewing… {share}%", share=int(100 * report.progress))
    if home == ALL_HOME:
        return _("This game was won, so no move cost anything.")
    if games[-1].state == "won":
        return _("This run reached its target, so no move cost a card.")
    if reachable == games[-1].target:
        return _("When this game ended, the solver could still win it.")
    if reachable > home:
        return _("When this game ended, the solver could still bring {count} cards home.", count=reachable)
    return _("When this game ended, the solver found nothing more.")


def review_lines(report: Report, games: list[Game]) -> list[str]:
    points = [f"{number}. {point_words(point, games)}" for number, point in enumerate(report.turning_points, 1)]
    lines = [verdict(report, games), *points]
    if report.progress == 1 and report.unexplained:
        lines.append(_("The figure falls at move {move}, but there was no time to tell why.", move=report.unexplained))
    elif report.progress == 1 and report.reachable[-1] < games[-1].target and not points:
        lines.append(_("No single move stands out."))
    return lines


MARKS = "123456789"


def chart_lines(
    curves: Sequence[Sequence[tuple[int, int]]], top: int, width: int, height: int, cursor_ms: int | None = None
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
            grid[rows - 1 - round(home * (rows - 1) / top)][column] = mark
    labels = {0: str(top), rows - 1: "0"}
    lines = [f"{labels.get(index, ''):>2} ┤" + "".join(row) for index, row in enumerate(grid)]
    return [*lines, " " * AXIS + "0:00" + clock(end).rjust(columns - 4)]
