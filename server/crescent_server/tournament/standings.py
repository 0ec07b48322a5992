"""Standings, with arithmetic that a player can redo by hand."""

from collections.abc import Iterable

from crescent_server.tournament.attendance import resting
from crescent_server.tournament.formats import FORMATS
from crescent_server.tournament.rows import StandingRow
from crescent_server.tournament.state import Final, FinalRow, Tournament

LOWER_IS_BETTER = {"time_ms"}


def standings(tournament: Tournament) -> list[StandingRow]:
    """In order. Those of a finished tournament are the stored ones."""
    rows = _rows(tournament)
    if tournament.final:
        return [_as_stored(rows[stored.player], stored) for stored in tournament.final.rows]
    for player in resting(tournament):
        if rows[player].status == "active":
            rows[player].status = "resting"
    for row in rows.values():
        _add_up(tournament, row)
    for row in rows.values():
        row.tie_breaks = FORMATS[tournament.format].tie_breaks(row, rows)
    return _placed(tournament, rows.values())


def final_standings(tournament: Tournament, rounds: int) -> Final:
    rows = [
        FinalRow(
            player=row.id,
            place=row.place,
            points=row.points,
            status=row.status,
            dropped=row.dropped,
            tie_breaks=row.tie_breaks,
        )
        for row in standings(tournament)
    ]
    return Final(rounds=rounds, rows=rows)


def _as_stored(row: StandingRow, stored: FinalRow) -> StandingRow:
    row.place, row.points, row.status = stored.place, stored.points, stored.status
    row.dropped, row.tie_breaks = stored.dropped, stored.tie_breaks
    return row


def _rows(tournament: Tournament) -> dict[str, StandingRow]:
    """With each match's stored points, and nothing yet worked out from them."""
    scored = [played for played in tournament.rounds if played.stage == tournament.format]
    rows = {
        player: StandingRow(entrant, entrant.status, [None] * len(scored))
        for player, entrant in tournament.entrants.items()
        if entrant.status != "applied"
    }
    for index, played in enumerate(scored):
        for pairing in played.pairings:
            for player, points in pairing.points.items():
                row = rows[player]
                row.rounds[index] = 0 if row.status == "disqualified" else points
                row.matches.append(pairing)
    return rows


def _add_up(tournament: Tournament, row: StandingRow) -> None:
    """With `drop`, a player keeps their best rounds, as many as will count in the end."""
    if not tournament.options.drop:
        row.points = sum(filter(None, row.rounds))
        return
    kept = (tournament.main_rounds or 0) - tournament.options.drop
    worst_first = sorted(range(len(row.rounds)), key=lambda index: (row.rounds[index] or 0, -index))
    dropped = worst_first[: max(0, len(row.rounds) - kept)]
    row.dropped = sorted(index + 1 for index in dropped)
    row.points = sum(points or 0 for index, points in enumerate(row.rounds) if index not in dropped)


def _depths(tournament: Tournament) -> dict[str, float]:
    """How far each player got in a bracket. Losing a match is further than missing it."""
    depths: dict[str, float] = {}
    bracket = [played for played in tournament.rounds if FORMATS[played.stage].eliminates]
    for depth, played in enumerate(bracket, 1):
        for pairing in played.pairings:
            for player in pairing.players:
                if pairing.winner == player:
                    depths[player] = depth + 1
                elif pairing.ranking is not None and pairing.ranking[player] is None:
                    depths[player] = depth - 0.5
                else:
                    depths[player] = depth
    return depths


def _placed(tournament: Tournament, rows: Iterable[StandingRow]) -> list[StandingRow]:
    """Equal figures share a place, and are listed by seed."""
    depths, counts_points = _depths(tournament), not FORMATS[tournament.format].eliminates

    def figures(row: StandingRow) -> tuple[float, ...]:
        """Lowest first."""
        if row.status == "disqualified":
            return (float("inf"),)
        ties = [row.total(name) if name in LOWER_IS_BETTER else -row.total(name) for name in row.tie_breaks]
        return -depths.get(row.id, 0), -row.points if counts_points else 0, *ties

    figures_of = {row.id: figures(row) for row in rows}
    seed_of = {player: seed for seed, player in enumerate(tournament.seeds)}
    ordered = sorted(rows, key=lambda row: (figures_of[row.id], seed_of.get(row.id, 0)))
    first_with: dict[tuple[float, ...], int] = {}
    for place, row in enumerate(ordered, 1):
        row.place = first_with.setdefault(figures_of[row.id], place)
    return ordered
