"""A review, in words."""

from math import ceil

from crescent_cli.options import _
from crescent_cli.text.game import move_in_words
from crescent_shared.game.course import Parting
from crescent_shared.game.position import ALL_HOME
from crescent_shared.game.referee import Game
from crescent_shared.solver.report import Report, TurningPoint

AXIS = 4


def graph_lines(report: Report, games: list[Game], width: int, height: int, cursor: int | None = None) -> list[str]:
    """What was home, under what could still come home. A turning point has its number below."""
    columns, rows, last = max(10, width - AXIS), max(2, height - 1), max(1, len(games) - 1)
    steps = [min(len(games) - 1, round(column * last / (columns - 1))) for column in range(columns)]
    lines = []
    for level in range(rows, 0, -1):
        least = ceil(ALL_HOME * (level - 0.5) / rows)
        cells = (
            "█" if games[step].home >= least else "░" if report.reachable[step] >= least else " " for step in steps
        )
        lines.append(f"{ALL_HOME if level == rows else '':>2} ┤" + "".join(cells))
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
    if reachable == ALL_HOME:
        return _("When this game ended, the solver could still win it.")
    if reachable > home:
        return _("When this game ended, the solver could still bring {count} cards home.", count=reachable)
    return _("When this game ended, the solver found nothing more.")


def review_lines(report: Report, games: list[Game]) -> list[str]:
    points = [f"{number}. {point_words(point, games)}" for number, point in enumerate(report.turning_points, 1)]
    lines = [verdict(report, games), *points]
    if report.progress == 1 and report.unexplained:
        lines.append(_("The figure falls at move {move}, but there was no time to tell why.", move=report.unexplained))
    elif report.progress == 1 and report.reachable[-1] < ALL_HOME and not points:
        lines.append(_("No single move stands out."))
    return lines
