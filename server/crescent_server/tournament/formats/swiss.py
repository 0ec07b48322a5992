"""Players meet others with the same score, and nobody twice. `swiss_matching.py` finds the pairs."""

from collections.abc import Mapping

from crescent_server.tournament.formats import duels
from crescent_server.tournament.formats.base import Draw, Field, Format, SwissPlayer
from crescent_server.tournament.rows import StandingRow, TieBreaks
from crescent_server.tournament.state import BYE, Options
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


class Swiss(Format):
    name = "swiss"
    needs_matching = True

    def rounds(self, options: Options, players: int) -> int:
        return options.rounds or duels.halvings(players)

    def draw(self, field: Field) -> Draw:
        players = [_player(row) for row in field.standings() if row.id in field.able]
        return Draw(self.name, [], players, field.main_rounds - len(field.played))

    def tie_breaks(self, row: StandingRow, rows: Mapping[str, StandingRow]) -> TieBreaks:
        return {"buchholz": duels.buchholz(row, rows), "sonneborn_berger": duels.sonneborn_berger(row, rows)}

    def why_no_start(self, options: Options, players: int) -> Refusal | None:
        most = duels.rounds_to_meet_all(players)
        if self.rounds(options, players) <= most:
            return None
        return Refusal(
            Code.BAD_SETTINGS,
            "{players} players can play at most {rounds} Swiss rounds without meeting twice. Lower the rounds.",
            players=players,
            rounds=most,
        )


def _player(row: StandingRow) -> SwissPlayer:
    opponents = [opponent for opponent, _ in duels.results(row)]
    met = [opponent for opponent in opponents if opponent != BYE]
    return SwissPlayer(row.id, int(2 * row.points), opponents.count(BYE), met)
