"""Standings as CSV."""

from crescent_shared.protocol.replies import Report, Tournament
from crescent_shared.spreadsheet import Cell, csv_text


def standings_csv(report: Report, separator: str) -> str:
    """A column for dropped rounds, and one for each round of a final, come last and only where there are any."""
    standings = report.tournament.standings
    rounds = range(1, len(standings[0].rounds) + 1) if standings else range(0)
    tie_breaks = [tie.name for tie in report.tie_breaks[standings[0].id]] if standings else []
    has_dropped, finals = any(row.dropped for row in standings), _finals(report.tournament, len(rounds))
    header: list[Cell] = [
        *("place", "name", "points", "status"),
        *(f"round_{number}" for number in rounds),
        *tie_breaks,
        *(["dropped_rounds"] if has_dropped else []),
        *(f"final_{number}" for number in range(1, len(finals) + 1)),
    ]
    rows = [
        [
            *(row.place, row.name, row.points, row.status),
            *row.rounds,
            *(tie.value for tie in report.tie_breaks[row.id]),
            *([" ".join(f"round_{number}" for number in row.dropped)] if has_dropped else []),
            *(outcomes.get(row.id) for outcomes in finals),
        ]
        for row in standings
    ]
    return csv_text([header, *rows], separator)


def _finals(event: Tournament, main_rounds: int) -> list[dict[str, str]]:
    finals: list[dict[str, str]] = [{} for _ in range(main_rounds, event.round)]
    for match in event.matches:
        if match.round > main_rounds and not match.void:
            for player in match.players:
                won = "won" if match.room else "bye"
                lost = "lost" if match.finished else "playing"
                finals[match.round - main_rounds - 1][player] = won if match.winner == player else lost
    return finals
