"""Who can be paired, and who is waited for."""

from collections.abc import Iterator

from crescent_server.tournaments.model.state import Entrant, Tournament

ABSENCES_BEFORE_REST = 2


def resting(tournament: Tournament) -> set[str]:
    """Who has missed two rounds in a row, or one of a club night, and has not returned. A bye does not count."""
    most = 1 if tournament.options.drop_in else ABSENCES_BEFORE_REST
    missed: dict[str, int] = {}
    for played in tournament.rounds:
        for pairing in played.pairings:
            if pairing.ranking is None or not pairing.heats:
                continue
            for player, place in pairing.ranking.items():
                forgiven = played.number <= tournament.entrants[player].returned_after
                missed[player] = 0 if place is not None or forgiven else missed.get(player, 0) + 1
    return {player for player, count in missed.items() if count >= most}


def pairable(tournament: Tournament) -> set[str]:
    active = {player for player in tournament.seeds if tournament.entrants[player].status == "active"}
    return active - resting(tournament)


def yet_to_play(tournament: Tournament) -> Iterator[Entrant]:
    """Those whom a league's open round waits for."""
    owing = (tournament.entrants[heat.player] for heat in tournament.open_heats() if heat.player)
    return (entrant for entrant in owing if entrant.status == "active")
