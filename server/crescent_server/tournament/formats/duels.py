"""What the formats in which players meet in twos have in common."""

from collections.abc import Iterator, Mapping

from crescent_server.tournament.rows import StandingRow
from crescent_server.tournament.state import BYE, Term


def halvings(players: int) -> int:
    """How often a field must be halved until one is left."""
    return max(0, players - 1).bit_length()


def rounds_to_meet_all(players: int) -> int:
    """An odd field needs one more, since somebody sits out each round."""
    return players if players % 2 else max(0, players - 1)


def results(row: StandingRow) -> Iterator[tuple[str, float]]:
    """Each opponent, or BYE, and the points taken from that match."""
    for match in row.matches:
        yield next((player for player in match.players if player != row.id), BYE), match.points[row.id]


def _score_of(opponent: str, row: StandingRow, rows: Mapping[str, StandingRow]) -> float:
    """A bye counts as an opponent with the player's own score."""
    return row.points if opponent == BYE else rows[opponent].points


def buchholz(row: StandingRow, rows: Mapping[str, StandingRow]) -> list[Term]:
    return [Term(_score_of(opponent, row, rows), against=opponent) for opponent, _ in results(row)]


def sonneborn_berger(row: StandingRow, rows: Mapping[str, StandingRow]) -> list[Term]:
    return [Term(_score_of(opponent, row, rows), points, opponent) for opponent, points in results(row)]
