"""Players meet others with the same score, and nobody twice. `swiss_matching.py` finds the pairs."""

from collections.abc import Mapping, Sequence

from crescent_server.tournament.formats import duels
from crescent_server.tournament.formats.base import Draw, Field, Format, SwissPlayer
from crescent_server.tournament.rows import Game, StandingRow, TieBreaks
from crescent_server.tournament.state import BYE, Options, Round, Term
from crescent_shared.codes import Code
from crescent_shared.language import Refusal


class Swiss(Format):
    name = "swiss"
    needs_matching = True

    def rounds(self, options: Options, players: int) -> int:
        return options.rounds or duels.halvings(players)

    def draw(self, field: Field) -> Draw:
        rows = {row.id: row for row in field.standings()}
        by_seed = [_player(rows[player], rows) for player in field.seeds if player in field.able]
        players = sorted(by_seed, key=lambda player: -player.half_points)
        return Draw(self.name, [], players, field.main_rounds - len(field.played))

    def tie_breaks(self, played: Sequence[Round], rows: Mapping[str, StandingRow]) -> dict[str, TieBreaks]:
        """As article 16 of FIDE's tie-break regulations of March 2026 counts unplayed rounds."""
        scores = {player: _score_for_opponents(row) for player, row in rows.items()}
        return {player: _tie_breaks(row, scores) for player, row in rows.items()}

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


def _score_for_opponents(row: StandingRow) -> float:
    """Since a player last came, each round with no opponent is a draw, so that leaving costs their opponents little."""
    stayed = max((number for number, game in enumerate(row.games, 1) if game.came), default=0)
    since = sum(game.points if game.opponent else 0.5 for game in row.games[stayed:])
    return sum(game.points for game in row.games[:stayed]) + since


def _ceiling(row: StandingRow, game: Game, scores: Mapping[str, float]) -> float:
    """The most that an unplayed round is worth."""
    return scores[game.opponent] if game.opponent else len(row.games) / 2


def _tie_breaks(row: StandingRow, scores: Mapping[str, float]) -> TieBreaks:
    """An unplayed round is a game against somebody with the player's own score, up to a ceiling."""
    terms = [
        Term(scores[game.opponent], game.points, game.opponent)
        if game.opponent and game.played
        else Term(min(row.points, _ceiling(row, game, scores)), game.points, BYE)
        for game in row.games
    ]
    return {"buchholz": [term._replace(weight=None) for term in terms], "sonneborn_berger": terms}


def _player(row: StandingRow, rows: Mapping[str, StandingRow]) -> SwissPlayer:
    met = [game.opponent for game in row.games if game.opponent and game.played]
    free_points = sum(1 for game in row.games if game.points and not game.played)
    last = len(row.games) - 1
    floats = _float(row, rows, last), _float(row, rows, last - 1)
    return SwissPlayer(row.id, int(2 * row.points), free_points, met, floats, len(row.games) - len(met))


def _float(row: StandingRow, rows: Mapping[str, StandingRow], index: int) -> int:
    """1 if they met a higher score in that round, and -1 for a lower one or a free point."""
    if index < 0:
        return 0
    game = row.games[index]
    if not (game.opponent and game.played):
        return -1 if game.points else 0
    own, other = (sum(earlier.points for earlier in one.games[:index]) for one in (row, rows[game.opponent]))
    return (other > own) - (other < own)
