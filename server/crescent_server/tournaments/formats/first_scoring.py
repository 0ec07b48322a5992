"""How the first release scored. A tournament that began under it is scored so to its end."""

from collections.abc import Mapping, Sequence

from crescent_server.tournaments.formats import tie_break_notes
from crescent_server.tournaments.formats.knockout import Knockout
from crescent_server.tournaments.formats.round_robin import RoundRobin
from crescent_server.tournaments.formats.second_scoring import SecondSwiss
from crescent_server.tournaments.model.rows import UNPAIRED, StandingRow, TieBreaks
from crescent_server.tournaments.model.state import BYE, Round, Term, Tournament
from crescent_shared.language import Text


def _terms(row: StandingRow, rows: Mapping[str, StandingRow]) -> list[Term]:
    """A bye is a win against the player's own score, and a forfeit is a game like any other."""
    return [
        Term(rows[game.opponent or row.id].points, game.points, game.opponent or BYE)
        for game in row.games
        if game is not UNPAIRED
    ]


def _about_byes(rows: Mapping[str, StandingRow]) -> dict[str, list[Text]]:
    return {
        player: [tie_break_notes.about_own_score(byes, row)]
        for player, row in rows.items()
        if (byes := [number for number, game in enumerate(row.games, 1) if not (game is UNPAIRED or game.opponent)])
    }


class FirstSwiss(SecondSwiss):
    def explain(self, rows: Mapping[str, StandingRow]) -> dict[str, list[Text]]:
        return _about_byes(rows)

    def tie_breaks(self, played: Sequence[Round], rows: Mapping[str, StandingRow]) -> dict[str, TieBreaks]:
        terms = {player: _terms(row, rows) for player, row in rows.items()}
        return {
            player: {"buchholz": [term._replace(weight=None) for term in own], "sonneborn_berger": own}
            for player, own in terms.items()
        }


class FirstRoundRobin(RoundRobin):
    bye_is_a_win = True
    sets_leavers_aside = False

    def adjust(self, tournament: Tournament, rows: Mapping[str, StandingRow]) -> None:
        """Nothing is set aside."""

    def walkovers(self, tournament: Tournament, played: Round) -> dict[str, str]:
        """A bye is a win already."""
        return {}

    def explain(self, rows: Mapping[str, StandingRow]) -> dict[str, list[Text]]:
        return _about_byes(rows)

    def tie_breaks(self, played: Sequence[Round], rows: Mapping[str, StandingRow]) -> dict[str, TieBreaks]:
        return {player: {"sonneborn_berger": _terms(row, rows)} for player, row in rows.items()}


class FirstKnockout(Knockout):
    title_must_be_won = False
