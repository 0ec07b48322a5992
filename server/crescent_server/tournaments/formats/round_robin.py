"""Everyone meets everyone once."""

from collections.abc import Iterator, Mapping, Sequence

from crescent_server.tournaments.formats import base, tie_break_notes
from crescent_server.tournaments.formats.base import Draw, Field, Format
from crescent_server.tournaments.model.rows import Game, StandingRow, TieBreaks
from crescent_server.tournaments.model.state import Options, Pairing, Round, Term, Tournament
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text


class RoundRobin(Format):
    name = "round_robin"
    bye_is_a_win = False
    sets_leavers_aside = has_fixed_field = True

    def rounds(self, options: Options, players: int) -> int:
        return base.rounds_to_meet_all(players)

    def draw(self, field: Field) -> Draw:
        scheduled = _scheduled(field.seeds, field.main_rounds, len(field.played))
        pairings = [[player for player in pair if player in field.able] for pair in scheduled]
        return Draw(self.name, [players for players in pairings if players])

    def adjust(self, tournament: Tournament, rows: Mapping[str, StandingRow]) -> None:
        for turn, played in enumerate(tournament.rounds):
            beaten = self.walkovers(tournament, played)
            for player in (alone.players[0] for alone in _decided_alone(played)):
                rows[player].rounds[turn] = 1 if player in beaten else None  # sitting out is worth nothing
                if player in beaten:
                    rows[player].games[turn] = Game(beaten[player], 1, came=True, played=False)
        matches = tournament.open_round.pairings if tournament.open_round else []
        may_have_come = {player for match in matches if match.ranking is None for player in match.players}
        for row in rows.values():
            games = sum(1 for game in row.games if game.came) + (row.id in may_have_come)
            row.set_aside = row.status != "active" and 2 * games < len(tournament.seeds) - 1
        for row in rows.values():
            row.dropped = [
                number
                for number, game in enumerate(row.games, 1)
                if game.opponent and (row.set_aside or rows[game.opponent].set_aside)
            ]

    def walkovers(self, tournament: Tournament, played: Round) -> dict[str, str]:
        came = {alone.players[0] for alone in _decided_alone(played) if not alone.forfeits}
        pairs = _scheduled(tournament.seeds, tournament.main_rounds or 0, played.number - 1)
        sides = (side for pair in pairs if len(pair) == 2 for side in (pair, pair[::-1]))
        return {player: opponent for player, opponent in sides if player in came}

    def tie_breaks(self, played: Sequence[Round], rows: Mapping[str, StandingRow]) -> dict[str, TieBreaks]:
        """A forfeit counts like any other game, since nobody chose their opponents."""
        scores = {player: sum(game.points for game in _counted(row)) for player, row in rows.items()}

        def terms(row: StandingRow) -> list[Term]:
            return [Term(scores[game.opponent], game.points, game.opponent) for game in _counted(row) if game.opponent]

        return {player: {"sonneborn_berger": terms(row)} for player, row in rows.items()}

    def explain(self, rows: Mapping[str, StandingRow]) -> dict[str, list[Text]]:
        """It reads the terms, since a finished tournament's rows have those, and are not adjusted again."""

        def notes(row: StandingRow) -> Iterator[Text | None]:
            for term in row.tie_breaks["sonneborn_berger"]:
                yield tie_break_notes.about_opponent(rows[term.against], term.value, []) if term.against else None

        return {player: list(filter(None, notes(row))) for player, row in rows.items()}

    def why_no_late_place(self, tournament: Tournament, newcomers: int) -> Refusal | None:
        places = (tournament.main_rounds or 0) + 1
        if len(tournament.seeds) + newcomers <= places:
            return None
        return Refusal(
            Code.WRONG_PHASE, "The schedule is full: a round robin can only give a latecomer the bye's place."
        )


def _scheduled(seeds: Sequence[str], circle: int, turn: int) -> list[list[str]]:
    """The circle method. The last place stays put; in an odd field it is empty, and free for a latecomer."""
    across = [((turn + step) % circle, (turn - step) % circle) for step in range(1, circle // 2 + 1)]
    return [[seeds[place] for place in sorted(pair) if place < len(seeds)] for pair in [(turn, circle), *across]]


def _decided_alone(played: Round) -> list[Pairing]:
    return [pairing for pairing in played.pairings if len(pairing.players) == 1 and pairing.points]


def _counted(row: StandingRow) -> list[Game]:
    return [game for number, game in enumerate(row.games, 1) if number not in row.dropped]
