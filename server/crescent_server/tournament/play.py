"""Commands that carry a tournament along: from its rooms, from the clock, and once a deal is found."""

from collections.abc import Iterable
from typing import NamedTuple

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.results import Standing
from crescent_server.times import Moment
from crescent_server.tournament import events as e
from crescent_server.tournament.formats import FORMATS
from crescent_server.tournament.formats.base import Draw
from crescent_server.tournament.schedule import next_draw, starters
from crescent_server.tournament.state import Heat, LogLine, Outcome, Tournament

FLAGGED = "flagged"  # the act in a log line that only organisers see


class LegDeal(NamedTuple):
    seed: str
    proven: bool
    nonce: str  # makes its race ids impossible to guess


class Timer(NamedTuple):
    at: int  # service time
    event: e.Event


def leg_request(tournament: Tournament) -> list[e.Event]:
    """The first one fixes the seeds and the number of rounds."""
    if tournament.main_rounds is not None:
        return [e.LegRequested()]
    seeds = starters(tournament)
    main_rounds = FORMATS[tournament.format].rounds(tournament.options, len(seeds))
    return [e.Seeded(seeds=seeds, main_rounds=main_rounds), e.LegRequested()]


def wanted_draw(tournament: Tournament) -> Draw | None:
    """None when the leg belongs to the round that is open."""
    return None if tournament.open_round else next_draw(tournament)


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def open_leg(
    tournament: Tournament, _now: Moment, draw: Draw | None, pairings: list[list[str]], deal: LegDeal | None
) -> Decision:
    """`pairings` were made from `draw`, which may have gone stale. Without a `deal`, none was found."""
    if tournament.step != "preparing" or not tournament.is_concluded or draw != wanted_draw(tournament):
        return Decision()
    if deal is None:
        return Decision([e.Stalled()])
    if draw is None:
        return Decision([leg_for_undecided(tournament, deal)])
    events: list[e.Event] = [e.RoundDrawn(stage=draw.stage, pairings=pairings)]
    if to_play := [index for index, players in enumerate(pairings) if not FORMATS[draw.stage].is_bye(players)]:
        events.append(_leg_for(tournament, to_play, deal))
    return Decision(events)


def leg_for_undecided(tournament: Tournament, deal: LegDeal) -> e.LegOpened:
    pairings = tournament.rounds[-1].pairings
    return _leg_for(tournament, [index for index, pairing in enumerate(pairings) if pairing.ranking is None], deal)


def _leg_for(tournament: Tournament, pairings: Iterable[int], deal: LegDeal) -> e.LegOpened:
    heats = []
    for number, index in enumerate(pairings, tournament.rooms_made + 1):
        room = f"{tournament.code}R{number}"
        heats.append(e.NewHeat(pairing=index, room=room, race=f"{room}-{deal.nonce}"))
    return e.LegOpened(seed=deal.seed, proven=deal.proven, heats=heats)


def _open_heat(tournament: Tournament, room: str) -> Heat | None:
    heats = tournament.open_round.open_heats() if tournament.open_round else ()
    return next((heat for heat in heats if heat.room == room), None)


@command(reads=Lane.OWN, writes=Lane.OWN)
def check_in(tournament: Tournament, _now: Moment, room: str) -> Decision:
    heat = _open_heat(tournament, room)
    return Decision([e.CheckedIn(room=room)]) if heat and not heat.checked_in else Decision()


@command(reads=Lane.OWN, writes=Lane.OWN)
def report(tournament: Tournament, now: Moment, room: str, standings: list[Standing], flagged: list[str]) -> Decision:
    """Counts once, and only for a heat that still stands."""
    heat = _open_heat(tournament, room)
    if heat is None:
        return Decision()
    events: list[e.Event] = [e.Reported(race=heat.race, outcomes={run.id: _outcome(run) for run in standings})]
    if flagged:
        line = LogLine(
            round=len(tournament.rounds), when=now.for_people, by="", act=FLAGGED, detail=", ".join(flagged), reason=""
        )
        events.append(e.Logged(line=line))
    return Decision(events)


def _outcome(run: Standing) -> Outcome:
    """Someone who made no move was absent."""
    place = run.place if run.moves else None
    return Outcome(place=place, home=run.home, won=run.state == "won", time_ms=run.time_ms or 0)


def next_timer(tournament: Tournament) -> Timer | None:
    latest, rest = tournament.latest_round, tournament.options.auto_advance
    if latest is None or tournament.paused_at is not None or not tournament.is_concluded:
        return None
    if tournament.step == "break" and latest.over_at is not None and rest is not None:
        return Timer(latest.over_at + rest * 1000, e.LegRequested())
    if tournament.step == "check_in" and latest.leg:
        everyone_in = all(heat.checked_in for heat in latest.open_heats())
        return Timer(0 if everyone_in else latest.leg.ends_at, e.LegStarted())
    return None


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def advance(tournament: Tournament, now: Moment) -> Decision:
    timer = next_timer(tournament)
    return Decision([timer.event]) if timer and timer.at <= now.service else Decision()
