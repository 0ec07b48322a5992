"""Who is out of a bracket or will miss it, and how."""

from collections.abc import Iterator

from crescent_server.tournaments.formats import FORMATS
from crescent_server.tournaments.formats.base import absentees
from crescent_server.tournaments.formats.knockout import match_score
from crescent_server.tournaments.model.rows import StandingRow
from crescent_server.tournaments.model.state import Tournament
from crescent_server.tournaments.play.schedule import finalists


def losers_of_level_matches(tournament: Tournament) -> Iterator[str]:
    brackets = (played for played in tournament.rounds if FORMATS[played.stage].eliminates)
    for pairing in (pairing for played in brackets for pairing in played.pairings):
        if pairing.winner and len(pairing.outcomes) > 1 and not (pairing.corrected or absentees(pairing)):
            won, lost = match_score(pairing, pairing.winner)
            yield from pairing.players[1:] if won == lost else ()


def due_in_final(tournament: Tournament, rows: list[StandingRow]) -> set[str] | None:
    """None unless the final is next."""
    is_next = tournament.options.finalists and len(tournament.rounds) == tournament.main_rounds
    return set(finalists(tournament, rows)) if is_next else None


def rounds_of_exit(tournament: Tournament) -> dict[str, int]:
    """Who is out of a bracket, or did not reach it, and after which round."""
    exits: dict[str, int] = {}
    still_in = set(tournament.seeds)
    for played in tournament.rounds:
        if FORMATS[played.stage].eliminates:
            drawn = {player for pairing in played.pairings for player in pairing.players}
            exits |= dict.fromkeys(still_in - drawn, max(1, played.number - 1))
            for pairing in played.pairings:
                for player in pairing.players:
                    exits.pop(player, None)  # a correction may have put them out of the round before
                    if pairing.ranking and pairing.winner != player:
                        exits[player] = played.number
            still_in = drawn
    return exits
