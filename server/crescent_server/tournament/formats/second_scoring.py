"""How the second release scored. A tournament that began under it is scored so to its end."""

from collections.abc import Mapping, Sequence

from crescent_server.tournament.formats.base import Draw, Field
from crescent_server.tournament.formats.swiss import Swiss
from crescent_server.tournament.rows import StandingRow, TieBreaks
from crescent_server.tournament.state import BYE, Round, Term


class SecondSwiss(Swiss):
    """The bye goes by seed, and unplayed rounds count as in FIDE's tie-break regulations of September 2023."""

    def draw(self, field: Field) -> Draw:
        draw = super().draw(field)
        return draw._replace(to_match=[player._replace(unplayed=None) for player in draw.to_match or ()])

    def tie_breaks(self, played: Sequence[Round], rows: Mapping[str, StandingRow]) -> dict[str, TieBreaks]:
        scores = {player: _score_for_opponents(row) for player, row in rows.items()}
        return {player: _tie_breaks(row, scores) for player, row in rows.items()}


def _score_for_opponents(row: StandingRow) -> float:
    """All rounds since a player last came count as draws."""
    stayed = max((number for number, game in enumerate(row.games, 1) if game.came), default=0)
    return sum(game.points for game in row.games[:stayed]) + (len(row.games) - stayed) / 2


def _tie_breaks(row: StandingRow, scores: Mapping[str, float]) -> TieBreaks:
    """An unplayed round is a game against somebody with the player's own score."""
    terms = [
        Term(scores[game.opponent], game.points, game.opponent)
        if game.opponent and game.played
        else Term(row.points, game.points, BYE)
        for game in row.games
    ]
    return {"buchholz": [term._replace(weight=None) for term in terms], "sonneborn_berger": terms}
