"""What follows from results: who won a match, that a round is over, and the final standings.

Rooms report side by side, so no report can know that it was the last. Conclusions are drawn afterwards, a step at a
time, and nobody is shown the tournament or acts on it until they are.
"""

from crescent_server.commands import Decision, Lane, command
from crescent_server.times import Moment
from crescent_server.tournaments.formats import FORMATS, scorer
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.state import Pairing, Ranking, Round, Tournament
from crescent_server.tournaments.play.latecomers import latecomers
from crescent_server.tournaments.play.schedule import total_rounds
from crescent_server.tournaments.standings import final_standings


def next_conclusions(tournament: Tournament) -> list[e.Event]:
    """Costly for a large field, so it is worked out before `conclude`, and not within it."""
    if late := latecomers(tournament):
        return [e.DroppedIn(players=late)]
    if playing := tournament.open_round:
        return _about_round(tournament, playing)
    if tournament.is_over and tournament.final is None:
        if _is_owed_a_final(tournament):
            return [e.Revived()]
        return [e.Ranked(final=final_standings(tournament, total_rounds(tournament))), e.Concluded()]
    if tournament.rounds and not tournament.is_over and len(tournament.rounds) >= total_rounds(tournament):
        return [e.Finished()]
    return [e.Concluded()]


def _is_owed_a_final(tournament: Tournament) -> bool:
    """It ended for want of finalists, and now has them again. Under the first scoring the end was the end."""
    return tournament.scoring > 1 and not tournament.cancelled and len(tournament.rounds) < total_rounds(tournament)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def conclude(tournament: Tournament, _now: Moment, facts: int, conclusions: list[e.Event]) -> Decision:
    """`conclusions` were drawn when the tournament had that many facts."""
    if tournament.is_concluded or tournament.facts != facts:
        return Decision()
    return Decision(conclusions)


def match_decided(played: Round, index: int, ranking: Ranking, *, corrected: bool = False) -> e.MatchDecided:
    # At a club night the absent give nobody a point, or the first round would be worth the most.
    beaten = {player: place for player, place in ranking.items() if place or not played.drop_in}
    points = dict.fromkeys(ranking, 0.0) | FORMATS[played.stage].points(beaten)
    return e.MatchDecided(round=played.number, pairing=index, ranking=ranking, points=points, corrected=corrected)


def _about_round(tournament: Tournament, playing: Round) -> list[e.Event]:
    undecided = {index: pairing for index, pairing in enumerate(playing.pairings) if pairing.ranking is None}
    # A decided match would show in the standings, so a league's are decided together.
    withholds = tournament.is_league and any(pairing.heats and not pairing.outcomes for pairing in undecided.values())
    rankings = {
        index: ranking_as_played(tournament, playing, pairing)
        for index, pairing in undecided.items()
        if not (withholds and pairing.heats)
    }
    events: list[e.Event] = [
        match_decided(playing, index, ranking) for index, ranking in rankings.items() if ranking is not None
    ]
    if len(events) == len(undecided) and not playing.has_open_heat:
        return [*events, e.RoundEnded()]
    if not playing.has_open_heat and tournament.step in ("check_in", "racing"):
        events.append(e.LegRequested())
    return [*events, e.Concluded()]


def ranking_as_played(tournament: Tournament, playing: Round, pairing: Pairing) -> Ranking | None:
    format = scorer(tournament, playing.stage)
    if format.is_bye(pairing.players):
        return {
            player: 1 if format.bye_is_a_win and player not in pairing.forfeits else None for player in pairing.players
        }
    if any(heat.is_open for heat in pairing.heats):
        return None
    return format.ranking(pairing, tournament.options)
