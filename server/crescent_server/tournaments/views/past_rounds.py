"""A round that is over, as the wire shows it."""

from crescent_server.tournaments.formats import FORMATS, scorer
from crescent_server.tournaments.model.state import Outcome, Pairing, Round, Tournament
from crescent_server.tournaments.views.tournament_views import whole
from crescent_shared.codes import Code
from crescent_shared.language import Refusal
from crescent_shared.protocol import replies


def past_round(tournament: Tournament, number: int | None) -> replies.PastRound:
    """Without a number, the latest."""
    if tournament.editions and not tournament.rounds:
        before = tournament.editions[-1]
        raise Refusal(Code.WRONG_PHASE, "This edition has not begun. The one before has the code {code}.", code=before)
    number = number or tournament.rounds_over or 1
    if number > tournament.rounds_over:
        code = Code.SEALED if tournament.is_sealed(number) else Code.WRONG_PHASE
        raise Refusal(code, "Round {number} is not over yet.", number=number)
    played = tournament.rounds[number - 1]
    beaten = scorer(tournament, played.stage).walkovers(tournament, played)
    matches = [_match(tournament, played, pairing, beaten) for pairing in played.pairings]
    return replies.PastRound(round=number, matches=matches)


def _match(tournament: Tournament, played: Round, pairing: Pairing, beaten: dict[str, str]) -> replies.PastMatch:
    games: dict[str, list[replies.GameScore | None]] = {player: [] for player in pairing.players}
    for heat in pairing.heats:
        for player, outcome in (heat.outcomes or {}).items() if heat.counts else ():
            games[player].append(_score(outcome))
    rows = [
        replies.MatchResult(
            id=tournament.holder(player),
            name=tournament.entrants[player].name,
            place=1 if player in beaten else (pairing.ranking or {}).get(player),
            points=1 if player in beaten else whole(pairing.points.get(player, 0)),
            games=games[player],
            forfeit=player in pairing.forfeits,
            walkover=replies.Person.of(tournament.entrants[beaten[player]].shown) if player in beaten else None,
        )
        for player in pairing.players
    ]
    return replies.PastMatch(
        players=sorted(rows, key=lambda row: row.place or len(rows) + 1),
        bye=FORMATS[played.stage].is_bye(pairing.players),
        decided=pairing.ranking is not None,
        corrected=pairing.corrected,
    )


def _score(outcome: Outcome) -> replies.GameScore | None:
    return replies.GameScore(home=outcome.home, time_ms=outcome.time_ms) if outcome.place else None
