"""Players meet others with the same score, and nobody twice. `swiss_matching.py` finds the pairs."""

from collections.abc import Iterator, Mapping, Sequence

from crescent_server.tournaments.formats import base, tie_break_notes
from crescent_server.tournaments.formats.base import Draw, Field, Format, SwissPlayer
from crescent_server.tournaments.model.rows import UNPAIRED, Game, StandingRow, TieBreaks
from crescent_server.tournaments.model.state import BYE, Options, Round, Term
from crescent_shared.codes import Code
from crescent_shared.language import Refusal, Text


class Swiss(Format):
    name = "swiss"
    needs_matching = True

    def rounds(self, options: Options, players: int) -> int:
        return options.rounds or base.halvings(players)

    def draw(self, field: Field) -> Draw:
        rows = {row.id: row for row in field.standings()}
        by_seed = [_player(rows[player], rows) for player in field.seeds if player in field.able]
        players = sorted(by_seed, key=lambda player: -player.half_points)
        return Draw(self.name, [], players, field.main_rounds - len(field.played))

    def tie_breaks(self, played: Sequence[Round], rows: Mapping[str, StandingRow]) -> dict[str, TieBreaks]:
        """As article 16 of FIDE's tie-break regulations of March 2026 counts unplayed rounds."""
        scores, found = self._scores(rows), dict[str, TieBreaks]()
        for player, row in rows.items():
            terms = [
                Term(scores[game.opponent], game.points, game.opponent)
                if game.opponent and game.played
                else Term(self._worth_of_unplayed(row, game, scores), game.points, BYE)
                for game in row.games
            ]
            unweighted = [Term(value, None, against) for value, _, against in terms]
            found[player] = {"buchholz": unweighted, "sonneborn_berger": terms}
        return found

    def _scores(self, rows: Mapping[str, StandingRow]) -> dict[str, float]:
        """What each player is worth to their opponents."""

        def score(row: StandingRow) -> float:
            draws = self._as_draws(row)
            return sum(0.5 if number in draws else game.points for number, game in enumerate(row.games, 1))

        return {player: score(row) for player, row in rows.items()}

    def _as_draws(self, row: StandingRow) -> list[int]:
        """The rounds that count as draws for a player's opponents, so that their leaving costs those little."""
        return [number for number in row.rounds_since_they_came if row.games[number - 1].opponent is None]

    def _worth_of_unplayed(self, row: StandingRow, game: Game, scores: Mapping[str, float]) -> float:
        return min(row.points, scores[game.opponent] if game.opponent else len(row.games) / 2)

    def explain(self, rows: Mapping[str, StandingRow]) -> dict[str, list[Text]]:
        scores = self._scores(rows)
        about = {
            player: tie_break_notes.about_opponent(row, scores[player], self._as_draws(row))
            for player, row in rows.items()
        }

        def notes(row: StandingRow) -> Iterator[Text | None]:
            yield from self._about_unplayed(row, rows, scores)
            yield from (about[game.opponent] for game in row.games if game.opponent and game.played)

        return {player: list(dict.fromkeys(filter(None, notes(row)))) for player, row in rows.items()}

    def _about_unplayed(
        self, row: StandingRow, rows: Mapping[str, StandingRow], scores: Mapping[str, float]
    ) -> Iterator[Text]:
        alone = []
        for number, game in enumerate(row.games, 1):
            if game.opponent is None:
                alone.append(number)
            elif not game.played:
                worth = self._worth_of_unplayed(row, game, scores)
                yield tie_break_notes.about_forfeit(number, worth, row, rows[game.opponent], scores[game.opponent])
        if alone:
            yield tie_break_notes.about_rounds_alone(alone, self._worth_of_unplayed(row, UNPAIRED, scores), row)

    def why_no_start(self, options: Options, players: int) -> Refusal | None:
        most = base.rounds_to_meet_all(players)
        if self.rounds(options, players) <= most:
            return None
        return Refusal(
            Code.BAD_SETTINGS,
            "{players} players can play at most {rounds} Swiss rounds without meeting twice. Lower the rounds.",
            players=players,
            rounds=most,
        )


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
