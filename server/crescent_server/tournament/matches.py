"""When a pairing is decided, and what it scores."""

from bisect import bisect_left, bisect_right

from crescent_server.tournament.state import Pairing, Ranking, Round, Tournament
from crescent_shared.protocol.vocabulary import FormatName

ABSENCES_BEFORE_REST = 2


def ranking_of(pairing: Pairing, stage: FormatName, best_of: int) -> Ranking | None:
    """None while a game is open or another is needed."""
    if is_bye(pairing, stage):
        return dict.fromkeys(pairing.players, 1)
    if any(game.is_open for game in pairing.games):
        return None
    games = [game.outcomes for game in pairing.games if game.outcomes and not game.void]
    absent = {*pairing.forfeits, *(player for game in games for player in game if game[player].place is None)}
    if stage == "knockout" and absent:
        return {player: None if player in absent else 1 for player in pairing.players}
    if not games:
        return None
    if stage != "knockout":
        return renumbered({player: None if player in absent else games[0][player].place for player in pairing.players})
    higher, lower = pairing.players
    places = [(game[higher].place or 0, game[lower].place or 0) for game in games]
    lead = sum((first < second) - (first > second) for first, second in places)
    if abs(lead) <= best_of - len(games):
        return None  # it can still be caught; or it is level, and gets its one replay
    return {higher: 1, lower: 2} if lead >= 0 else {higher: 2, lower: 1}


def is_bye(pairing: Pairing, stage: FormatName) -> bool:
    return not pairing.players or (len(pairing.players) == 1 and stage != "series")


def renumbered(order: dict[str, float | None] | Ranking) -> Ranking:
    """Places 1, 2, 2, 4 from any numbers, lowest first."""
    values = sorted(value for value in order.values() if value is not None)
    return {player: None if value is None else bisect_left(values, value) + 1 for player, value in order.items()}


def points_of(pairing: Pairing, stage: FormatName) -> dict[str, float]:
    """In a series 1 for playing; in any format 1 for each entrant placed below, and ½ for each tied."""
    ranking = pairing.ranking or {}
    places = sorted(place for place in ranking.values() if place is not None)
    base = stage == "series" or is_bye(pairing, stage)

    def points(place: int) -> float:
        above, not_below = bisect_left(places, place), bisect_right(places, place)
        return base + len(ranking) - not_below + (not_below - above - 1) / 2

    return {player: 0.0 if place is None else points(place) for player, place in ranking.items()}


def winner_of(pairing: Pairing) -> str | None:
    firsts = [player for player, place in (pairing.ranking or {}).items() if place == 1]
    return firsts[0] if len(firsts) == 1 else None


def knockout_rounds(tournament: Tournament) -> list[Round]:
    return [played for played in tournament.rounds if played.stage == "knockout"]


def resting(tournament: Tournament) -> set[str]:
    """Who has missed two rounds in a row, and has not returned. A bye neither counts nor clears the count."""
    missed: dict[str, int] = {}
    for played in tournament.rounds:
        for pairing in played.pairings:
            for player, place in (pairing.ranking or {}).items() if pairing.games else ():
                forgiven = played.number <= tournament.entries[player].returned_after
                missed[player] = 0 if place is not None or forgiven else missed.get(player, 0) + 1
    return {player for player, count in missed.items() if count >= ABSENCES_BEFORE_REST}


def pairable(tournament: Tournament) -> list[str]:
    """By seed."""
    away = resting(tournament)
    return [
        player for player in tournament.seeds if tournament.entries[player].status == "active" and player not in away
    ]
