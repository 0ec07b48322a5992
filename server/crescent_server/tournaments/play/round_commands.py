"""Commands that carry a tournament along: once a deal is found, and from its rooms."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from crescent_server.commands import Decision, Lane, command
from crescent_server.race.results import Person, Result, Standing
from crescent_server.times import Moment
from crescent_server.tournaments.formats import FORMATS, SCORING
from crescent_server.tournaments.formats.base import Draw
from crescent_server.tournaments.model import events as e
from crescent_server.tournaments.model.log import BANNED, HELD, NAMES, UNBANNED, LogLine
from crescent_server.tournaments.model.state import Entrant, Heat, Outcome, Tournament
from crescent_server.tournaments.model.timetable import opening_now
from crescent_server.tournaments.play.schedule import next_draw, starters


class LegDeal(NamedTuple):
    seed: str
    proven: bool
    nonce: str  # makes its race ids impossible to guess
    more_seeds: Sequence[str] = ()  # in a league, for each match after the first


def leg_request(tournament: Tournament, scoring: int = SCORING) -> list[e.Event]:
    """The first one fixes the seeds and the number of rounds."""
    if tournament.main_rounds is not None:
        return [e.LegRequested()]
    seeds = starters(tournament)
    main_rounds = FORMATS[tournament.format].rounds(tournament.options, len(seeds))
    return [e.Seeded(seeds=seeds, main_rounds=main_rounds, scoring=scoring), e.LegRequested()]


def wanted_draw(tournament: Tournament) -> Draw | None:
    """None when the leg belongs to the round that is open."""
    return None if tournament.open_round else next_draw(tournament)


@command(reads=Lane.CONTROL, writes=Lane.CONTROL)
def open_leg(
    tournament: Tournament,
    now: Moment,
    draw: Draw | None,
    pairings: list[list[str]],
    deal: LegDeal | None,
    draw_again: Callable[[Tournament], Draw | None] = wanted_draw,
) -> Decision:
    """`pairings` were made from `draw`, which may have gone stale. Without a `deal`, none was found."""
    if tournament.step != "preparing" or not tournament.is_concluded or draw != draw_again(tournament):
        return Decision()
    if deal is None:
        return Decision([e.Stalled()])
    to_play = _to_play(tournament, draw, pairings)
    if 1 + len(deal.more_seeds) < deals_needed(tournament, draw, pairings):
        return Decision()
    events: list[e.Event] = [e.RoundDrawn(stage=draw.stage, pairings=pairings)] if draw else []
    if to_play:
        events.append(leg_for(tournament, to_play, deal, now.calendar, is_again=draw is None))
    return Decision(events)


def undecided(tournament: Tournament) -> dict[int, list[str]]:
    """The players of each pairing in the latest round that needs a heat. A league's may only be waiting for others."""
    return {
        index: pairing.players
        for index, pairing in enumerate(tournament.rounds[-1].pairings)
        if pairing.ranking is None and not (tournament.is_league and pairing.outcomes)
    }


def _to_play(tournament: Tournament, draw: Draw | None, pairings: list[list[str]]) -> dict[int, list[str]]:
    if draw is None:
        return undecided(tournament)
    return {index: players for index, players in enumerate(pairings) if not FORMATS[draw.stage].is_bye(players)}


def deals_needed(tournament: Tournament, draw: Draw | None, pairings: list[list[str]]) -> int:
    """In a league each match has its own, so that somebody who has played has nothing to tell the other matches."""
    return max(1, len(_to_play(tournament, draw, pairings))) if tournament.is_league else 1


def leg_for(
    tournament: Tournament, to_play: Mapping[int, list[str]], deal: LegDeal, calendar: int, *, is_again: bool = True
) -> e.LegOpened:
    heats: list[e.NewHeat] = []

    def add_heat(index: int, player: str | None = None, seed: str | None = None) -> None:
        room = f"{tournament.code}R{tournament.rooms_made + len(heats) + 1}"
        heats.append(e.NewHeat(pairing=index, room=room, race=f"{room}-{deal.nonce}", player=player, seed=seed))

    if tournament.is_league:
        for (index, players), seed in zip(to_play.items(), [None, *deal.more_seeds], strict=False):
            for player in players:
                add_heat(index, player, seed)
    else:
        for index in to_play:
            add_heat(index)
    leg = e.LegOpened(seed=deal.seed, proven=deal.proven, heats=heats)
    if tournament.is_league:
        leg.deadline, leg.timetable_from = opening_now(tournament, calendar, is_again=is_again)
        leg.left_ms = leg.deadline - calendar
    return leg


def _open_heat(tournament: Tournament, room: str) -> Heat | None:
    return next((heat for heat in tournament.open_heats() if heat.room == room), None)


@command(reads=Lane.OWN, writes=Lane.OWN)
def check_in(tournament: Tournament, _now: Moment, room: str) -> Decision:
    heat = _open_heat(tournament, room)
    return Decision([e.CheckedIn(room=room)]) if heat and not heat.checked_in else Decision()


@command(reads=Lane.OWN, writes=Lane.OWN)
def cut_clock(tournament: Tournament, _now: Moment, room: str, ms: int) -> Decision:
    heat = _open_heat(tournament, room)
    return Decision([e.ClockCut(room=room, ms=ms)]) if heat and heat.cut_ms < ms else Decision()


@command(reads=Lane.OWN, writes=Lane.OWN)
def report(tournament: Tournament, _now: Moment, room: str, standings: list[Standing]) -> Decision:
    """Counts once, and only for a heat that still stands."""
    heat = _open_heat(tournament, room)
    if heat is None:
        return Decision()
    entries = _entries_in(tournament, heat)
    too_late = {entry.id: Outcome(place=None, home=0, won=False, time_ms=0) for entry in entries.values()}
    outcomes = {entries[run.id].id: _outcome(run) for run in standings}
    return Decision([e.Reported(race=heat.race, outcomes=too_late | outcomes)])


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def note_holds(tournament: Tournament, now: Moment, result: Result) -> Decision:
    """A line for the organisers about each held run, once. Its place stands unless they correct it."""
    entries = {one: entry for entry in tournament.entrants.values() for one in (*entry.earlier_ids, entry.holder)}
    told = {line.people[0].id for line in tournament.log if line.act == HELD and line.race == result.race}
    events = []
    for run in result.standings:
        if run.doubts and (entry := entries.get(run.id)) and entry.id not in told:
            event = noted(tournament, now, HELD, NAMES, [Person(id=entry.id, name=entry.name)])
            event.line.race, event.line.racer, event.line.doubts = result.race, run.id, run.doubts
            events.append(event)
    return Decision(events)


@command(reads=Lane.WHOLE, writes=Lane.CONTROL)
def note_ban(tournament: Tournament, now: Moment, player: str, is_banned: bool) -> Decision:
    """A line for the organisers, who decide whether the entry stays."""
    entry = tournament.entrant(player)
    is_news = (player in tournament.banned_players()) != is_banned and not (is_banned and tournament.is_over)
    if not (is_news and entry and entry.holder == player):
        return Decision()
    event = noted(tournament, now, BANNED if is_banned else UNBANNED, NAMES, [Person(id=entry.id, name=entry.name)])
    event.line.racer = player
    return Decision([event])


def _entries_in(tournament: Tournament, heat: Heat) -> dict[str, Entrant]:
    """By racer. An entry may have moved since the race closed."""
    pairing = next(pairing for pairing, one in tournament.rounds[-1].heats() if one is heat)
    entrants = [tournament.entrants[player] for player in pairing.players_in(heat)]
    return {one: entry for entry in entrants for one in entry.earlier_ids} | {one.holder: one for one in entrants}


def noted(tournament: Tournament, now: Moment, act: str, detail: str = "", people: Sequence[Person] = ()) -> e.Logged:
    """A line of the server's own."""
    number = len(tournament.rounds)
    line = LogLine(round=number, when=now.for_people, by="", act=act, detail=detail, reason="", people=list(people))
    return e.Logged(line=line)


def _outcome(run: Standing) -> Outcome:
    """Someone who made no move was absent."""
    place = run.place if run.moves else None
    return Outcome(place=place, home=run.home, won=run.state == "won", time_ms=run.time_ms or 0, racer=run.id)
