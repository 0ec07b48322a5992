"""Standings as CSV."""

from crescent_shared.protocol.replies import Report
from crescent_shared.spreadsheet import Cell, csv_text


def standings_csv(report: Report, separator: str) -> str:
    standings = report.tournament.standings
    rounds = range(1, len(standings[0].rounds) + 1) if standings else range(0)
    tie_breaks = [tie.name for tie in report.tie_breaks[standings[0].id]] if standings else []
    header: list[Cell] = [
        "place",
        "name",
        "points",
        "status",
        *(f"round_{number}" for number in rounds),
        *tie_breaks,
    ]
    rows = [
        [
            row.place,
            row.name,
            row.points,
            row.status,
            *row.rounds,
            *(tie.value for tie in report.tie_breaks[row.id]),
        ]
        for row in standings
    ]
    return csv_text([header, *rows], separator)
