"""What a tournament says of its finished races: that one is void, or has other places than it was played for."""

from collections.abc import Iterator, Sequence

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.results import Ruling
from crescent_server.times import Moment
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.state import Heat, Pairing, RulingsDue, Tournament

_MAY_VOID = (e.Voided, e.Unvoided, e.Cancelled, e.Revived, e.Reinstated)


def overruled_by(tournament: Tournament, act: Sequence[e.Event]) -> Iterator[e.Overruled]:
    line, latest = tournament.lines_logged + 1, len(tournament.rounds)
    if latest and any(isinstance(event, _MAY_VOID) for event in act):
        yield e.Overruled(due=RulingsDue(line=line, round=latest, pairing=None))
    for event in act:
        if isinstance(event, e.MatchDecided):
            yield e.Overruled(due=RulingsDue(line=line, round=event.round, pairing=event.pairing))


def rulings_for(tournament: Tournament, due: Sequence[RulingsDue]) -> dict[tuple[str, str], Ruling]:
    """By room and race."""
    found: dict[tuple[str, str], Ruling] = {}
    for number, index in {(one.round, one.pairing) for one in due}:
        pairings = tournament.rounds[number - 1].pairings
        for pairing in pairings if index is None else [pairings[index]]:
            found |= {(heat.room, heat.race): _ruling(tournament, pairing, heat) for heat in pairing.heats}
    return found


def _ruling(tournament: Tournament, pairing: Pairing, heat: Heat) -> Ruling:
    """A correction is of a match, so it changes a race only where that was the whole match."""
    is_whole_match = heat.player is None and [one for one in pairing.heats if not one.void] == [heat]
    if not (pairing.corrected and pairing.ranking and is_whole_match):
        return Ruling(void=heat.void)
    # Where nobody is left who came, nobody is ahead.
    came = {player: place for player, place in pairing.ranking.items() if place} or dict.fromkeys(pairing.players, 1)
    racers = {player: heat.racers_for(tournament.entrants[player]) for player in pairing.players}
    return Ruling(
        places={racer: place for player, place in came.items() for racer in racers[player]},
        absent=[racer for player in pairing.players if not pairing.ranking.get(player) for racer in racers[player]],
    )


def is_void(tournament: Tournament, race: str) -> bool:
    heats = (heat for played in reversed(tournament.rounds) for _, heat in played.heats())
    return next((heat.void for heat in heats if heat.race == race), False)


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def note_told(tournament: Tournament, _now: Moment, line: int) -> Decision:
    is_news = any(due.line <= line for due in tournament.rulings_due)
    return Decision([e.RulingsTold(through_line=line)] if is_news else [])
