"""How the second release scored. A tournament that began under it is scored so to its end."""

from collections.abc import Iterator, Mapping

from crescent_server.tournaments.formats import tie_break_notes
from crescent_server.tournaments.formats.base import Draw, Field
from crescent_server.tournaments.formats.swiss import Swiss
from crescent_server.tournaments.model.rows import Game, StandingRow
from crescent_shared.language import Text


class SecondSwiss(Swiss):
    """The bye goes by seed, and unplayed rounds count as in FIDE's tie-break regulations of September 2023."""

    def draw(self, field: Field) -> Draw:
        draw = super().draw(field)
        return draw._replace(to_match=[player._replace(unplayed=None) for player in draw.to_match or ()])

    def _as_draws(self, row: StandingRow) -> list[int]:
        return list(row.rounds_since_they_came)

    def _worth_of_unplayed(self, row: StandingRow, game: Game, scores: Mapping[str, float]) -> float:
        return row.points

    def _about_unplayed(
        self, row: StandingRow, rows: Mapping[str, StandingRow], scores: Mapping[str, float]
    ) -> Iterator[Text]:
        if unplayed := [number for number, game in enumerate(row.games, 1) if not game.played]:
            yield tie_break_notes.about_own_score(unplayed, row)
