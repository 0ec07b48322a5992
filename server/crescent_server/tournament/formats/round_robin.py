"""Everyone meets everyone once."""

from collections.abc import Mapping

from crescent_server.tournament.formats import duels
from crescent_server.tournament.formats.base import Draw, Field, Format
from crescent_server.tournament.rows import StandingRow, TieBreaks
from crescent_server.tournament.state import Options, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


class RoundRobin(Format):
    name = "round_robin"

    def rounds(self, options: Options, players: int) -> int:
        return duels.rounds_to_meet_all(players)

    def draw(self, field: Field) -> Draw:
        """The circle method. The last place stays put; in an odd field it is empty, and free for a latecomer."""
        circle, turn = field.main_rounds, len(field.played)
        across = [((turn + step) % circle, (turn - step) % circle) for step in range(1, circle // 2 + 1)]
        seated = {place: player for place, player in enumerate(field.seeds) if player in field.able}
        pairings = [[seated[place] for place in sorted(pair) if place in seated] for pair in [(turn, circle), *across]]
        return Draw(self.name, [players for players in pairings if players])

    def tie_breaks(self, row: StandingRow, rows: Mapping[str, StandingRow]) -> TieBreaks:
        return {"sonneborn_berger": duels.sonneborn_berger(row, rows)}

    def why_no_late_place(self, tournament: Tournament, newcomers: int) -> Refusal | None:
        places = (tournament.main_rounds or 0) + 1
        if len(tournament.seeds) + newcomers <= places:
            return None
        return Refusal(
            Code.WRONG_PHASE, "The schedule is full: a round robin can only give a latecomer the bye's place."
        )
